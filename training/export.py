"""Writes a trained model into the product as ONNX, with 8-bit convolutions.

python -m training.export entries|glance|numbers|oddities FOLDER
"""

import argparse
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import onnx
import torch
from onnxruntime import quantization

from pipeline.reading.model import FOLDER
from pipeline.reading.pixels import Array
from training.lessons import Pages, entry_example, number_examples
from training.networks import MODELS

HEADS = re.compile("/(signs|marks|maps)/")  # eight bits are too coarse for what comes out


class Examples:
    """What the quantiser takes the range of each layer from."""

    def __init__(self, batches: Iterator[Array]) -> None:
        self.batches = batches

    def get_next(self) -> dict[str, Array] | None:
        return next(({"input": batch} for batch in self.batches), None)


def export(model: torch.nn.Module, checkpoint: Path, batches: list[Array], free_axes: dict[int, str]) -> None:
    model.load_state_dict(torch.load(checkpoint))
    with TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        plain, folded = Path(scratch, "plain.onnx"), Path(scratch, "folded.onnx")
        example = (torch.from_numpy(batches[0]),)
        torch.onnx.export(
            model.eval(), example, plain, input_names=["input"], dynamic_axes={"input": free_axes}, dynamo=False
        )
        quantization.quant_pre_process(plain, folded, skip_symbolic_shape=True)
        quantization.quantize_static(
            folded,
            FOLDER / f"{checkpoint.stem}.onnx",
            Examples(iter(batches)),
            op_types_to_quantize=["Conv", "Relu", "Add", "Reshape", "Transpose"],
            nodes_to_exclude=[node.name for node in onnx.load(folded).graph.node if HEADS.match(node.name)],
            per_channel=True,
            reduce_range=True,  # 7-bit weights: full ones overflow on laptops that have AVX2 but no VNNI
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=MODELS)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    pages = Pages(arguments.folder, 0)
    if arguments.model == "entries":
        batches, axes = [entry_example(*pages.next(), pages.rng)[0][None] for _ in range(40)], {2: "rows", 3: "columns"}
    else:
        batches, axes = [np.stack([one[0] for one in number_examples(pages)[::4]]) for _ in range(24)], {0: "crops"}
    export(MODELS[arguments.model](), arguments.folder / f"{arguments.model}.pt", batches, axes)


if __name__ == "__main__":
    main()
