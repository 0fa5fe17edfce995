#!/usr/bin/env python3
"""Trains the detector on files of cells from generate.py."""

import argparse
import math
import random
import sys
import time
from pathlib import Path

import cv2
import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

sys.path.append(str(Path(__file__).resolve().parents[1]))  # For fonts.py.

import network as net  # noqa: E402
import picture as truth  # noqa: E402
from material import Array  # noqa: E402

SIDE = 96  # Of a stored picture, in cells.
CROP = 64
BATCH = 8

# Where each byte of a cell comes from when the picture is turned a quarter to the left.
TURNED = np.concatenate([np.rot90(np.arange(n * n).reshape(n, n)).ravel() + first
                         for first, n in ((0, 4), (16, 2), (20, 2))] + [np.arange(24, 32)])


def load(path: Path) -> Array:
    count = path.stat().st_size // (SIDE * SIDE * 32)
    return np.memmap(path, np.uint8, "r", shape=(count, SIDE, SIDE, 32))


def augmented(cells: Array) -> Array:
    """A random part of a picture, which may be turned, inverted or given other hues."""
    top, left = (min(max(random.randint(-4, SIDE - CROP + 4), 0), SIDE - CROP) for _ in range(2))
    cells = np.array(cells[top:top + CROP, left:left + CROP])
    for _ in range(random.choices(range(4), (62, 17, 4, 17))[0]):
        cells = np.rot90(cells)[..., TURNED]
        marks = cells[..., 24:]
        x = marks[..., truth.OFFSET_X].copy()
        marks[..., truth.OFFSET_X], marks[..., truth.OFFSET_Y] = marks[..., truth.OFFSET_Y], -x
        marks[..., truth.ANGLE] -= 64
    flips = np.zeros(32, np.uint8)
    if random.random() < 0.15:
        flips[:16], flips[24 + truth.LIGHT] = 255, 1
    flips[16:20], flips[20:24] = random.choices((0, 255), k=2)
    return cells ^ flips


def batch(files: list[Array], count: int) -> tuple[Tensor, Tensor]:
    chosen = random.choices(files, [len(file) for file in files], k=count)
    cells = torch.from_numpy(np.stack([augmented(random.choice(file)) for file in chosen]))
    samples = cells[..., :24].float()
    for picture in samples:
        if random.random() < 0.05:  # Ink as bright as its ground.
            halved = picture[..., :16].reshape(CROP, CROP, 2, 2, 2, 2).mean((3, 5)).flatten(2) - 128
            picture[..., 16:20] = 128 + halved * random.uniform(-1, 1)
            picture[..., 20:24] = 128 + halved * random.choice((-1, 1)) * random.uniform(0.6, 1)
            picture[..., :16].sub_(128).mul_(random.uniform(0, 0.15)).add_(128)
        picture[..., :16].sub_(128).mul_(random.uniform(0.7, 1.1)).add_(random.gauss(128, 12))
        picture[..., 16:].sub_(128).mul_(random.uniform(0.4, 1.2)).add_(128)
    return net.features(samples), cells[..., 24:]


def losses(outputs: Tensor, marks: Tensor) -> Tensor:
    core, weight = marks[..., truth.CORE] / 255, marks[..., truth.WEIGHT].float()
    logits = outputs[..., net.CORE].float()
    # A digit that stands alone has only a cell or two, which must not be given up.
    alone = (1 - net.around(core[..., None])[..., 0] / 0.2).clamp(min=0)
    emphasis = 1 + core * (0.4 + 6 * alone)
    cross = F.binary_cross_entropy_with_logits(logits, core, weight * emphasis)
    # Dice's measure for each picture keeps one with little text from counting for little.
    found, wanted = logits.sigmoid() * (weight > 0), core * (weight > 0)
    dice = ((found - wanted).square().sum((1, 2))
            / ((found.square() + wanted.square()).sum((1, 2)) + 60)).mean()

    near = marks[..., truth.NEAR] > 0
    got, marks = outputs[near].float(), marks[near].float()
    octaves = marks[:, truth.HEIGHT] / truth.OCTAVE
    share = torch.exp2((4 - octaves) / 2)  # Tall lines have more cells to a letter.
    share = share / (share.sum() + 100)
    angle = marks[:, truth.ANGLE] * (math.tau / 256)
    offsets = (marks[:, truth.OFFSET_X:truth.OFFSET_Y + 1] - 128) * (4 / truth.OFFSET_ONE)
    wanted = torch.column_stack([offsets, 2 * (octaves - 4), 2 * (2 * angle).cos(),
                                 2 * (2 * angle).sin()])
    errors = share @ F.smooth_l1_loss(got[:, net.OFFSET_X:net.AXIS_Y + 1], wanted,
                                      reduction="none", beta=0.15)
    forward = got[:, net.FORWARD_X] * angle.cos() + got[:, net.FORWARD_Y] * angle.sin()
    light = got[:, net.LIGHT] * (2 * marks[:, truth.LIGHT] - 1)
    return torch.stack([cross, dice, errors[:2].sum(), errors[2], errors[3:].sum(),
                        share @ F.softplus(-forward), share @ F.softplus(-light)])


LOSS_WEIGHTS = {"core": 4, "dice": 1, "offset": 0.6, "height": 0.5, "axis": 0.25, "forward": 0.1,
                "light": 0.25}


class Muon:
    """Momentum whose update is made nearly orthogonal by Newton-Schulz steps (Keller Jordan)."""

    def __init__(self, weights: list[Tensor]) -> None:
        self.weights = weights
        self.momenta = [torch.zeros_like(weight) for weight in weights]

    def step(self, rate: float) -> None:
        for weight, momentum in zip(self.weights, self.momenta):
            momentum.lerp_(weight.grad, 0.08)
            x = weight.grad.lerp(momentum, 0.92).permute(0, 2, 3, 1).flatten(1)
            tall = x.shape[0] > x.shape[1]
            x = ((x.T if tall else x) / (x.norm() + 1e-9)).bfloat16()
            for _ in range(4):
                square = x @ x.T
                x = torch.addmm(x, torch.addmm(square, square, square, beta=-4.775, alpha=2.0315),
                                x, beta=3.4445)
            update = (x.T if tall else x).reshape(weight.permute(0, 2, 3, 1).shape)
            weight.data.mul_(1 - 0.03 * rate).sub_(update.permute(0, 3, 1, 2), alpha=rate)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path, help="the file to write")
    parser.add_argument("cells", type=Path, nargs="+", help="they may still be growing")
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--steps", type=int, default=10_000)
    parser.add_argument("--rate", type=float, default=0.012)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(options.seed)
    random.seed(options.seed)
    network = net.Network().to(memory_format=torch.channels_last)
    network.convolutions[-1].bias.data[net.CORE] = -2
    if options.start:
        network.load_state_dict(torch.load(options.start))
    muon = Muon([convolution.weight for convolution in network.convolutions[:-1]])
    adam = torch.optim.Adam([*network.norms.parameters(), *network.convolutions[-1].parameters()],
                            betas=(0.9, 0.98), fused=True)
    weights, total = torch.tensor(list(LOSS_WEIGHTS.values())), torch.zeros(len(LOSS_WEIGHTS))
    for step in range(1, options.steps + 1):
        if step % 100 == 1:
            files = [load(path) for path in options.cells]
        inputs, marks = batch(files, BATCH)
        with torch.autocast("cpu", torch.bfloat16):
            outputs = network(inputs)
        parts = losses(outputs, marks)
        network.zero_grad()
        (parts @ weights).backward()
        rate = options.rate * min(step / 50, 1, 0.01 + (1 - step / options.steps) / 0.75)
        adam.param_groups[0]["lr"] = rate / 3
        adam.step()
        muon.step(rate)
        total += parts.detach()
        if step % 200 == 0 or step == options.steps:
            means = " ".join(f"{name} {t / 200:.3f}" for name, t in zip(LOSS_WEIGHTS, total))
            print(f"step {step}, {time.process_time():.0f} s: {means}", flush=True)
            total.zero_()
            torch.save(network.state_dict(), options.weights)


if __name__ == "__main__":
    main()
