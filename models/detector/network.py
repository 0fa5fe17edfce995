"""The detector's network in floating point: a U-Net over cells of 4 x 4 pixels."""

from dataclasses import dataclass

import cv2
import numpy as np
import torch
from torch import Tensor, nn

# The outputs for a cell, as src/detect/cell_map.hpp describes them.
CORE, OFFSET_X, OFFSET_Y, HEIGHT, AXIS_X, AXIS_Y, FORWARD_X, FORWARD_Y, LIGHT = range(9)
FEATURES = 32
FEATURE_ONE = 24  # The step of a feature's byte that the network sees as 1.


@dataclass(frozen=True)
class Layer:
    """A convolution and a ReLU. Tensor 0 is the features, and tensor n the output of layer n."""
    side: int
    outputs: int
    stride: int = 1
    skip: int = 0  # If not 0, this tensor's channels follow those of the layer before.
    spread: bool = False  # Its outputs are those of 2 x 2 cells, so the resolution doubles.

    @property
    def channels(self) -> int:
        return self.outputs // 4 if self.spread else self.outputs


LAYERS = (
    Layer(3, 32),
    Layer(3, 48, stride=2), Layer(3, 48),
    Layer(3, 64, stride=2), Layer(3, 64),
    Layer(3, 96, stride=2), Layer(3, 96), Layer(3, 128, spread=True),
    Layer(3, 64, skip=5), Layer(1, 128, spread=True),
    Layer(1, 48, skip=3), Layer(3, 48), Layer(1, 128, spread=True),
    Layer(1, 32, skip=1),
    Layer(1, 16),  # Has no ReLU.
)


def around(values: Tensor) -> Tensor:
    """The mean of 5 x 5 cells, with the edge repeated."""
    means = [cv2.blur(picture, (5, 5), borderType=cv2.BORDER_REPLICATE)
             for picture in values.numpy()]
    return torch.from_numpy(np.stack(means)).reshape(values.shape)


def features(cells: Tensor) -> Tensor:
    """What src/detect/features.cpp computes, less 64, from [picture, row, column, 24 samples]."""
    planes = torch.zeros(24, 3)
    planes[:16, 0] = planes[16:20, 1] = planes[20:, 2] = 1
    means = around(cells @ (planes / planes.sum(0)))
    details = cells - means @ planes.T
    contrast = around(details.abs().sum(3, keepdim=True) / 16)
    result = torch.zeros(*cells.shape[:3], FEATURES, dtype=torch.bfloat16)
    result[..., :24] = details.mul_(14 / (contrast + 3)).clamp_(-64, 63)
    result[..., 24:27] = (means - 128) / 4
    result[..., 27:28] = 64 * contrast / (contrast + 10) - 32
    return result


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        channels = [FEATURES] + [layer.channels for layer in LAYERS]
        self.convolutions = nn.ModuleList(
            nn.Conv2d(channels[n] + (channels[layer.skip] if layer.skip else 0), layer.outputs,
                      layer.side, layer.stride, layer.side // 2, bias=layer is LAYERS[-1])
            for n, layer in enumerate(LAYERS))
        self.norms = nn.ModuleList(nn.BatchNorm2d(layer.outputs) for layer in LAYERS[:-1])

    def tensors(self, inputs: Tensor) -> list[Tensor]:
        tensors = [(inputs / FEATURE_ONE).permute(0, 3, 1, 2)]
        for n, layer in enumerate(LAYERS):
            x = torch.cat([tensors[-1], tensors[layer.skip]], 1) if layer.skip else tensors[-1]
            x = self.convolutions[n](x)
            if n < len(self.norms):
                x = self.norms[n](x).relu_()
            if layer.spread:
                count, _, rows, columns = x.shape
                x = x.permute(0, 2, 3, 1).reshape(count, rows, columns, 2, -1).transpose(2, 3)
                x = x.reshape(count, 2 * rows, 2 * columns, -1).permute(0, 3, 1, 2)
            tensors.append(x)
        return tensors

    def forward(self, inputs: Tensor) -> Tensor:
        return self.tensors(inputs)[-1].permute(0, 2, 3, 1)
