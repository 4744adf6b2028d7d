"""Teaches the trained glance model to give digits the shapes that `pipeline.reading.likeness` compares.

python -m training.shapes FOLDER [--steps N]

Only that one layer learns, a page at a time, so what the model reads stays as it was.
"""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from pipeline.reading.crops import MARKS
from pipeline.reading.likeness import TRUST, evidence
from pipeline.reading.spelling import digit_steps
from training.lessons import Pages, number_examples
from training.networks import GlanceModel

PRINTED = MARKS.index("printed")


def page_loss(model: GlanceModel, pages: Pages) -> Tensor:
    """How wrongly the page's digits are read once their likeness is added; and, for a start, by likeness alone."""
    written = [(crop, signs) for crop, signs, marks in number_examples(pages) if signs and not marks[PRINTED]]
    if not written:
        return torch.zeros((), requires_grad=True)
    scores, _, shapes = model(torch.from_numpy(np.stack([crop for crop, _ in written])))
    steps, digits = digit_steps(scores.numpy()), [[sign for sign in signs if sign < 10] for _, signs in written]
    steps[steps.sum(1) != list(map(len, digits))] = False
    truth = torch.tensor([digit for found, some in zip(steps, digits, strict=True) if found.any() for digit in some])
    logs = scores[steps][:, :10].log_softmax(1)
    # A game uses some digits much, and others never.
    shown = torch.rand(len(logs), 1) < 2.2 * torch.rand(10) ** 2 - 0.1
    shares = logs.exp() ** 2 * (logs == logs.amax(1, keepdim=True)) * shown
    likeness = evidence(functional.normalize(shapes[steps]), shares)
    both, alone = (
        functional.cross_entropy(x, truth.long(), reduction="sum") for x in (TRUST * logs + likeness, likeness)
    )
    return (both + 0.02 * alone) / 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--steps", type=int, default=3000)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    model, checkpoint = GlanceModel().eval().requires_grad_(False), arguments.folder / "glance.pt"
    model.load_state_dict(torch.load(checkpoint))
    pages = Pages(arguments.folder, 0, one_hand=True, plain=True)
    optimiser = torch.optim.Adam(model.shapes.requires_grad_().parameters())
    recent = []
    for step in range(1, arguments.steps + 1):
        loss = page_loss(model, pages)
        loss.backward()
        optimiser.param_groups[0]["lr"] = 3e-3 * (1.01 - step / arguments.steps)
        optimiser.step()
        optimiser.zero_grad()
        recent.append(loss.item())
        if step % 200 == 0:
            print(step, round(np.mean(recent[-200:]), 3), flush=True)
    torch.save(model.state_dict(), checkpoint)


if __name__ == "__main__":
    main()
