from dataclasses import replace

import pytest

from benchmarks.examples import example_results
from pipeline.game import load_rules


@pytest.fixture(scope="session")
def kop_results():
    return example_results(load_rules("kop-a3d"), 8)


@pytest.fixture
def in_language(kop_results):
    return lambda language: replace(kop_results, tournament=replace(kop_results.tournament, language=language))
