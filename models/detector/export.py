#!/usr/bin/env python3
"""Makes the detector's integer model from trained weights.

The file is SIGNATURE and then its layers. Each has five bytes: its side, stride, skip, whether it
spreads, and its outputs divided by 16. Each output follows as a float32 scale, an int32 bias in
63rds of a weight, its int8 weights by column, row and channel, and a zero. Numbers are
little-endian. An activation is 1 + 63 x, for x from 0 to 2.
"""

import argparse
import random
import struct
from pathlib import Path

import torch
from torch import Tensor

import network as net
from fit import batch, load

SIGNATURE = b"RectoDetector 1\n"
ONE = 63
# Before VNNI, the smaller the weights are, the more products are added in 16 bits at a time.
MEAN_WEIGHT = 12

# The byte of each output is zero + gain x the network's value: see src/detect/cell_map.hpp.
GAINS = [8, 24, 24, 12, 28, 28, 8, 8, 8] + [0] * 7
ZEROS = [64, 64, 64, 48] + [64] * 12


def ranges(network: net.Network, inputs: Tensor) -> list[Tensor]:
    """For each tensor and channel, the value that is stored as 1. Few are over twice that."""
    units = [torch.full((net.FEATURES,), ONE / net.FEATURE_ONE)]
    for tensor in network.tensors(inputs)[1:-1]:
        values = tensor.transpose(0, 1).flatten(1)
        units.append(values.topk(values.shape[1] // 20_000 + 1).values[:, -1].clamp(min=0.1) / 2)
    return units


def folded(network: net.Network, n: int, units: list[Tensor]) -> tuple[Tensor, Tensor]:
    """The weights and biases of layer n + 1, between stored values."""
    layer, convolution = net.LAYERS[n], network.convolutions[n]
    if n < len(network.norms):
        norm = network.norms[n]
        unit = units[n + 1].repeat(layer.outputs // layer.channels)
        gain = norm.weight / (norm.running_var + norm.eps).sqrt() / unit
        bias = norm.bias / unit - norm.running_mean * gain
    else:
        gain = torch.tensor(GAINS) / ONE
        bias = convolution.bias * gain + (torch.tensor(ZEROS) - 1) / ONE
    inputs = torch.cat([units[n], units[layer.skip]]) if layer.skip else units[n]
    return (convolution.weight.permute(0, 3, 2, 1) * inputs).flatten(1) * gain[:, None], bias


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("weights", type=Path)
    parser.add_argument("cells", type=Path, help="pictures that show the range of each activation")
    parser.add_argument("model", type=Path, help="the file to write")
    options = parser.parse_args()

    random.seed(0)
    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    network = net.Network().to(memory_format=torch.channels_last)
    network.load_state_dict(torch.load(options.weights))
    files = [load(options.cells)]
    # The statistics that training leaves are those of its last few pictures.
    batches = (batch(files, 16)[0].float() for _ in range(40))
    torch.optim.swa_utils.update_bn(batches, network)
    units = ranges(network.eval(), batch(files, 64)[0].float())
    with options.model.open("wb") as file:
        file.write(SIGNATURE)
        for n, layer in enumerate(net.LAYERS):
            file.write(bytes([layer.side, layer.stride, layer.skip, layer.spread,
                              layer.outputs // 16]))
            for weights, bias in zip(*folded(network, n, units)):
                scale = max(float(weights.abs().max()) / 127,
                            float(weights.abs().mean()) / MEAN_WEIGHT,
                            abs(float(bias)) / 20_000, 1e-9)
                file.write(struct.pack("<fi", scale, round(float(bias) / scale * ONE)))
                file.write((weights / scale).round().to(torch.int8).numpy().tobytes() + b"\0")


if __name__ == "__main__":
    main()
