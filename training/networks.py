"""The models: one finds the entries of a page, and three of one build read an entry."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from pipeline.reading.crops import LOOSE_INK_MAP, MARKS, SIGNS, STRIDE
from training.layers import Block

MAPS, FINE_CHANNELS = LOOSE_INK_MAP + 1, 32
PLAIN_MARKS = MARKS.index("overwritten")  # only the oddities model gives that one


class Residual(Block):
    def __init__(self, channels: int, kernel: tuple[int, int] = (3, 3)) -> None:
        super().__init__(channels, channels, kernel)

    def forward(self, x: Tensor) -> Tensor:
        return x + super().forward(x)


class Head(nn.Linear):
    """The last layer, in full precision, with its channels last."""

    def forward(self, x: Tensor) -> Tensor:
        return super().forward(x.permute(0, 2, 3, 1).float())


class NumberModel(nn.Module):
    """Crops in; out come the scores of each sign at 16 steps along the crop, and those of its marks."""

    def __init__(self, layers: list[Block], width: int, marks: int = PLAIN_MARKS) -> None:
        super().__init__()
        tall = Block(len(layers[-1].weight), width, (4, 1), pad=(0, 0))
        self.body = nn.Sequential(*layers, tall, Residual(width, (1, 5)))
        self.whole = nn.Linear(width, width)
        self.last = Residual(width, (1, 3))
        self.signs, self.marks = Head(width, len(SIGNS) + 1), nn.Linear(width, marks)

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        strokes = self.body[:-1](crops)
        x = self.body[-1](strokes)
        x = self.last(x + self.whole(x.mean((2, 3)).float()).to(x.dtype)[:, :, None, None])
        return self.signs(x)[:, 0], self.marks(x.mean((2, 3)).float()), *self.more(strokes, x)

    def more(self, strokes: Tensor, x: Tensor) -> list[Tensor]:
        return []


class CloserModel(NumberModel):
    def __init__(self, marks: int = PLAIN_MARKS) -> None:
        layers = [Block(2, 24, (4, 4), (2, 2)), Block(24, 32), Block(32, 64, stride=(2, 2)), Residual(64)]
        super().__init__([*layers, Block(64, 96, stride=(2, 1)), Residual(96)], 192, marks)


class OdditiesModel(CloserModel):
    """The closer model, trained further on all pages, the odd ones too."""

    def __init__(self) -> None:
        super().__init__(len(MARKS))


class GlanceModel(NumberModel):
    """A third of the work. It also gives a shape at each step, which `training.shapes` teaches it afterwards."""

    def __init__(self) -> None:
        layers = [Block(2, 16, (4, 4), (2, 2)), Block(16, 48, stride=(2, 2)), Residual(48)]
        super().__init__([*layers, Block(48, 64, stride=(2, 1))], 128)
        self.shapes = nn.ModuleList([nn.Conv2d(128, 32, (1, 3), padding=(0, 1)), nn.Conv2d(128, 32, 1, bias=False)])

    def more(self, strokes: Tensor, x: Tensor) -> list[Tensor]:
        if self.training:
            return []
        return [(self.shapes[0](strokes) + self.shapes[1](x))[:, :, 0].transpose(1, 2)]


def spread_out(x: Tensor, rows: int, columns: int) -> Tensor:
    """A pixel shuffle by 2, done with the channels last, which is how ONNX Runtime keeps them."""
    halves = x.permute(0, 2, 3, 1).reshape(-1, columns, 2, 2 * FINE_CHANNELS).transpose(1, 2)
    return halves.reshape(-1, 2 * rows, 2 * columns, FINE_CHANNELS).permute(0, 3, 1, 2)


class EntryModel(nn.Module):
    """A page's relief in; out come the maps that `pipeline.reading.entries` describes, a quarter its size."""

    def __init__(self) -> None:
        super().__init__()
        # One long stride at once: ONNX Runtime is slow on layers of few channels.
        self.fine = nn.Sequential(Block(1, 64, (6, 6), (4, 4), (3, 3)), Block(64, FINE_CHANNELS, (2, 2), pad=(0, 0)))
        self.middle = nn.Sequential(Block(32, 64, stride=(2, 2)), Residual(64))
        self.coarse = nn.Sequential(
            Block(64, 96, stride=(2, 2)), Residual(96), Residual(96, (1, 5)), Residual(96, (5, 1))
        )
        self.from_coarse = Block(96, 64, (1, 1))
        self.from_middle = nn.Sequential(Residual(64), Block(64, 128, (1, 1)))
        self.last = nn.Sequential(Block(32, 32), Block(32, 48, (1, 1)))
        self.maps = Head(48, MAPS)
        with torch.no_grad():
            self.maps.weight *= 0.1
            self.maps.bias[[0, LOOSE_INK_MAP]] = -4

    def forward(self, relief: Tensor) -> Tensor:
        fine = self.fine(relief)
        middle = self.middle(fine)
        middle = middle + functional.interpolate(self.from_coarse(self.coarse(middle)), scale_factor=2)
        rows, columns = (side // (2 * STRIDE) for side in relief.shape[2:])
        maps: Tensor = self.maps(self.last(fine + spread_out(self.from_middle(middle), rows, columns)))
        return maps


MODELS: dict[str, type[nn.Module]] = {
    "entries": EntryModel,
    "glance": GlanceModel,
    "numbers": CloserModel,
    "oddities": OdditiesModel,
}
