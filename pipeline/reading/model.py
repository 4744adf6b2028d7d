"""Runs the project's models."""

import os
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from pipeline.reading.pixels import Array

FOLDER = Path(__file__).parent / "models"


@cache
def session(name: str) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when the library loads
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # the build for Windows ignores the variable
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # a batch has a process for each core
    return onnxruntime.InferenceSession((FOLDER / f"{name}.onnx").read_bytes(), options, ["CPUExecutionProvider"])


def run(name: str, batch: Array) -> list[Array]:
    return list(session(name).run(None, {"input": batch}))


def chance(log_odds: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-log_odds.astype(float))))
