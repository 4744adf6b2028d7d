"""Trains the word model on one core, and writes it into the product.

python -m training.words.train FOLDER --steps N
"""

import argparse
import time
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from pipeline.lettering import ALPHABET
from training.export import export
from training.layers import PRECISION, Block, Muon
from training.networks import Head, Residual
from training.words import pool
from training.words.lines import Lines

BATCH, RATE = 32, 4e-3
PLACE_WEIGHTS = torch.tensor([0.5, 6.0])  # chosen: a pixel off the line costs as much as being 8% off in size


class WordModel(nn.Module):
    """Strips in. Out come, at each step, the scores of the alphabet, and the line's offset and the log of its size."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            *(Block(1, 16, (4, 4), (2, 2)), Block(16, 48, (4, 4), (2, 2)), Residual(48)),
            *(Block(48, 80, (4, 3), (2, 1)), Residual(80), Block(80, 192, (4, 1), pad=(0, 0))),
            *(Residual(192, (1, 3)) for _ in range(4)),
        )
        self.signs, self.maps = Head(192, len(ALPHABET)), Head(192, 2)
        with torch.no_grad():
            self.signs.weight *= 0.2
            self.maps.weight *= 0.1

    def forward(self, strips: Tensor) -> tuple[Tensor, Tensor]:
        steps = self.body(strips)
        return self.signs(steps)[:, 0], self.maps(steps)[:, 0]


def losses(model: WordModel, lines: Lines) -> Tensor:
    pictures, texts, places = zip(*(lines.lesson() for _ in range(BATCH)), strict=True)
    scores, found = model(torch.from_numpy(np.stack(pictures)[:, None]).to(PRECISION))
    misread = functional.ctc_loss(
        scores.log_softmax(2).transpose(0, 1),
        torch.tensor([ALPHABET.index(letter) for text in texts for letter in text]),
        (scores.shape[1],) * BATCH,
        tuple(map(len, texts)),
        reduction="sum",
        zero_infinity=True,
    )
    place = torch.from_numpy(np.stack(places))
    inked = place[..., 0] > 0
    misplaced = functional.smooth_l1_loss(found[inked] * PLACE_WEIGHTS, place[inked][:, 1:] * PLACE_WEIGHTS)
    return torch.stack([misread / sum(map(len, texts)), 0.3 * misplaced])


def train(model: WordModel, lines: Lines, steps: int, checkpoint: Path, first_step: int) -> None:
    filters = [block.weight for block in model.modules() if isinstance(block, Block)][1:]
    others = [weight for weight in model.parameters() if not any(weight is other for other in filters)]
    optimisers = [Muon(filters), torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.01)]
    recent = []
    for step in range(first_step + 1, steps + 1):
        loss = losses(model, lines)
        loss.sum().backward()
        nn.utils.clip_grad_norm_(model.parameters(), 5)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = RATE * min((step - first_step) / 60, 1, 0.01 + 1.6 * (1 - step / steps))
            optimiser.step()
            optimiser.zero_grad()
        recent.append(loss.detach())
        if step % 200 == 0 or step == steps:
            print(step, f"{time.process_time():.0f} s", torch.stack(recent).mean(0).numpy().round(3), flush=True)
            recent = []
            torch.save(model.state_dict(), checkpoint.with_suffix(".new"))
            checkpoint.with_suffix(".new").replace(checkpoint)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--resume", type=int, default=0, metavar="STEP", help="go on from the weights in the folder")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    model, checkpoint = WordModel(), arguments.folder / "words.pt"
    lines = Lines(pool.load(arguments.folder), np.random.default_rng(arguments.resume))
    if arguments.resume:
        model.load_state_dict(torch.load(checkpoint))
    train(model, lines, arguments.steps, checkpoint, arguments.resume)
    batches = [np.stack([lines.lesson().picture for _ in range(8)])[:, None] for _ in range(24)]
    export(model, checkpoint, batches, {0: "strips", 3: "columns"})


if __name__ == "__main__":
    main()
