"""A convolution block and an optimiser that train quickly on a processor.

Torch's own convolutions have no fast bfloat16 gradient there, but its matrix product is four times as fast in
bfloat16 as in float32. So training unfolds the patches and multiplies; the export uses plain convolutions.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

Pair = tuple[int, int]
# Processors without bfloat16 instructions train faster in float32.
PRECISION = torch.bfloat16 if torch.ops.mkldnn._is_mkldnn_bf16_supported() else torch.float32


def unfold(x: Tensor, kernel: Pair, stride: Pair, pad: Pair) -> Tensor:
    x = functional.pad(x, (0, 0, pad[1], pad[1], pad[0], pad[0])).contiguous()
    n, height, width, channels = x.shape
    rows, columns = (height - kernel[0]) // stride[0] + 1, (width - kernel[1]) // stride[1] + 1
    # Copied as whole words, which torch does several times as fast as it copies bfloat16.
    words = x.view(torch.int32) if channels % 2 == 0 else x
    each, down, across, _ = words.stride()
    shape = (n, rows, columns, kernel[0], kernel[1] * words.shape[3])
    patches = words.as_strided(shape, (each, down * stride[0], across * stride[1], down, 1))
    return patches.contiguous().view(x.dtype).view(n, rows, columns, -1)


class Convolve(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, weight: Tensor, kernel: Pair, stride: Pair, pad: Pair) -> Tensor:
        patches, weight = unfold(x, kernel, stride, pad), weight.to(x.dtype)
        ctx.save_for_backward(patches, weight)
        ctx.plan = x.shape, kernel, stride, pad
        return patches @ weight.T.contiguous()

    @staticmethod
    def backward(ctx: Any, *outputs: Tensor) -> tuple[Tensor | None, ...]:
        patches, weight = ctx.saved_tensors
        (n, height, width, channels), kernel, stride, pad = ctx.plan
        grad = outputs[0].contiguous()
        pieces = zip(grad.flatten(0, 2).split(1024), patches.flatten(0, 2).split(1024), strict=True)
        by_weight = torch.stack([a.T @ b for a, b in pieces]).float().sum(0)  # each piece fits in the cache
        if not ctx.needs_input_grad[0]:
            return None, by_weight, None, None, None
        if stride == (1, 1) and grad.shape[1:3] == (height, width):
            flipped = weight.view(-1, *kernel, channels).flip(1, 2).permute(1, 2, 0, 3).reshape(-1, channels)
            return unfold(grad, kernel, stride, pad) @ flipped, by_weight, None, None, None
        parts = (grad @ weight).view(*grad.shape[:3], *kernel, channels)
        by_input = grad.new_zeros(n, height + 2 * pad[0], width + 2 * pad[1], channels)
        for i in range(kernel[0]):
            for j in range(kernel[1]):
                by_input[:, i :: stride[0], j :: stride[1]][:, : grad.shape[1], : grad.shape[2]] += parts[:, :, :, i, j]
        return by_input[:, pad[0] : pad[0] + height, pad[1] : pad[1] + width], by_weight, None, None, None


class Block(nn.Module):
    """Convolution, batch norm and ReLU on a batch x channels x rows x columns tensor."""

    def __init__(
        self, inputs: int, outputs: int, kernel: Pair = (3, 3), stride: Pair = (1, 1), pad: Pair | None = None
    ):
        super().__init__()
        self.kernel, self.stride = kernel, stride
        self.pad = pad or ((kernel[0] - 1) // 2, (kernel[1] - 1) // 2)
        size = inputs * kernel[0] * kernel[1]
        self.weight = nn.Parameter(torch.randn(outputs, size) / size**0.5)
        self.norm = nn.BatchNorm2d(outputs)

    def forward(self, x: Tensor) -> Tensor:
        if self.training:
            x = Convolve.apply(x.permute(0, 2, 3, 1), self.weight, self.kernel, self.stride, self.pad)
            x = x.permute(0, 3, 1, 2)
        else:
            weight = self.weight.view(len(self.weight), *self.kernel, -1).permute(0, 3, 1, 2)
            x = functional.conv2d(x, weight, None, self.stride, self.pad)
        return functional.relu(self.norm(x), inplace=True)


class Muon(torch.optim.Optimizer):
    """Momentum, made orthogonal before each step. Torch's own takes thirty times as long here, in `addmm`."""

    def __init__(self, filters: list[nn.Parameter]) -> None:
        super().__init__(filters, {"lr": 0})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        rate = self.param_groups[0]["lr"]
        for weight in self.param_groups[0]["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight)).lerp_(weight.grad, 0.08)
            tall = weight.shape[0] > weight.shape[1]
            change = weight.grad.lerp(momentum, 0.92)
            change = ((change.T if tall else change) / (change.norm() + 1e-9)).to(PRECISION).contiguous()
            for _ in range(4):
                square = change @ change.T
                change = 3.4445 * change + (2.0315 * (square @ square) - 4.775 * square) @ change
            weight.mul_(1 - 0.05 * rate).sub_(change.T if tall else change, alpha=0.2 * rate * max(weight.shape) ** 0.5)
