"""Trains one of the models on the practice pages, on one core.

python -m training.train entries|glance|numbers|oddities FOLDER --steps N [--resume | --from-shipped MODEL]

The larger number models learn mostly from what the exported glance leaves unsettled.
The glance and `numbers` see no odd page.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from pipeline.reading.crops import LOOSE_INK_MAP, MARKS, SIGNS
from training.layers import PRECISION, Block, Muon
from training.lessons import Example, Pages, entry_example, hard_examples, number_examples
from training.networks import MODELS
from training.shipped import load_shipped

BATCH, TILES = 96, 8
# Chosen: what each counts for in the loss. These marks are rare and hard to see.
MARK_WEIGHTS = torch.tensor([{"struck": 3.0, "overwritten": 5.0}.get(mark, 1.0) for mark in MARKS])
LOOSE_INK_WEIGHT = 0.9


def shown(pictures: list[np.ndarray]) -> Tensor:
    return torch.from_numpy(np.stack(pictures)).to(PRECISION, memory_format=torch.channels_last)


def number_losses(model: nn.Module, pages: Pages, lesson: Callable[[Pages], list[Example]]) -> Iterator[Tensor]:
    while True:
        examples = [example for _ in range(120) for example in lesson(pages)]
        for batch in pages.rng.permutation(len(examples))[len(examples) % BATCH :].reshape(-1, BATCH):
            crops, signs, marks = zip(*(examples[k] for k in batch), strict=True)
            scores, marked = model(shown(list(crops)))
            numbers = [k for k, spelt in enumerate(signs) if spelt is not None]
            misread = functional.ctc_loss(
                scores[numbers].log_softmax(2).transpose(0, 1),
                torch.tensor([sign for k in numbers for sign in signs[k]]),
                (scores.shape[1],) * len(numbers),
                tuple(len(signs[k]) for k in numbers),
                blank=len(SIGNS),
                reduction="sum",
            )
            given = slice(marked.shape[1])
            wanted = torch.tensor(marks).float()[:, given]
            mismarked = functional.binary_cross_entropy_with_logits(marked, wanted, MARK_WEIGHTS[given])
            yield torch.stack([misread / len(numbers), 2 * mismarked])


def entry_losses(model: nn.Module, pages: Pages) -> Iterator[Tensor]:
    while True:
        reliefs, *rest = zip(*(entry_example(*pages.next(), pages.rng) for _ in range(TILES)), strict=True)
        targets, weights = (torch.from_numpy(np.stack(maps)) for maps in rest)
        maps = model(shown(list(reliefs)))
        score, heat = maps[..., 0], targets[..., 0]
        found, peak = score.sigmoid(), heat > 0.999
        missed = -functional.logsigmoid(score) * (1 - found) ** 2
        invented = -functional.logsigmoid(-score) * found**2 * (1 - heat) ** 4
        loose = functional.binary_cross_entropy_with_logits(
            maps[..., LOOSE_INK_MAP], targets[..., LOOSE_INK_MAP], weights[..., LOOSE_INK_MAP], reduction="sum"
        )
        near = weights[..., 1] > 0
        maps, targets, weights = maps[near], targets[near], weights[near]
        in_table = functional.binary_cross_entropy_with_logits(
            maps[:, 1], targets[:, 1], weights[:, 1], reduction="sum"
        )
        off = (functional.smooth_l1_loss(maps, targets, reduction="none", beta=0.1) * weights)[:, 2:LOOSE_INK_MAP].sum(
            0
        )
        rest_of_it = torch.stack([in_table, off[:4].sum(), off[4:6].sum(), off[6:8].sum(), off[8:].sum()])
        finding = torch.stack([torch.where(peak, missed, invented).sum() * 1.5, LOOSE_INK_WEIGHT * loose])
        yield torch.cat([finding, rest_of_it / 4]) / (25 * TILES)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=MODELS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--resume", action="store_true", help="start from the weights in the folder")
    parser.add_argument("--from-shipped", choices=MODELS, help="start from one of the product's models")
    parser.add_argument("--rate", type=float, default=4e-3)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(arguments.seed)
    model = MODELS[arguments.model]()
    pages = Pages(arguments.folder, arguments.seed, plain=arguments.model in ("glance", "numbers"))
    lesson = number_examples if arguments.model == "glance" else hard_examples
    losses = entry_losses(model, pages) if arguments.model == "entries" else number_losses(model, pages, lesson)
    checkpoint = arguments.folder / f"{arguments.model}.pt"
    if arguments.resume:
        model.load_state_dict(torch.load(checkpoint))
    elif arguments.from_shipped:
        if arguments.model == "entries":
            examples = [entry_example(*pages.next(), pages.rng)[0] for _ in range(3 * TILES)]
        else:
            examples = [crop for _ in range(30) for crop, _, _ in number_examples(pages)[::6]]
        load_shipped(model, arguments.from_shipped, torch.from_numpy(np.stack(examples)))
    filters = [block.weight for block in model.modules() if isinstance(block, Block)][1:]
    others = [weight for weight in model.parameters() if not any(weight is other for other in filters)]
    optimisers = [
        Muon(filters),
        torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.01),
    ]
    recent, started = [], time.monotonic()
    for step, loss in zip(range(1, arguments.steps + 1), losses, strict=False):
        loss.sum().backward()
        nn.utils.clip_grad_norm_(model.parameters(), 5)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = arguments.rate * min(
                step / 60, 1, 0.01 + 1.4 * (1 - step / arguments.steps)
            )
            optimiser.step()
            optimiser.zero_grad()
        recent.append(loss.detach())
        if step % 200 == 0 or step == arguments.steps:
            print(step, f"{time.monotonic() - started:.0f} s", torch.stack(recent).mean(0).numpy().round(3), flush=True)
            recent = []
            torch.save(model.state_dict(), checkpoint.with_suffix(".new"))
            checkpoint.with_suffix(".new").replace(checkpoint)


if __name__ == "__main__":
    main()
