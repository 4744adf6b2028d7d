import os
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.oversized import write_oversized

CAPPED = """
import resource, sys
from pathlib import Path
resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
from benchmarks.oversized import refusal_of
for path in sys.argv[1:]:
    print(refusal_of(Path(path)))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on a process's memory")
def test_a_file_past_a_limit_is_refused_within_a_gigabyte(tmp_path):
    expected = dict(write_oversized(tmp_path))
    output = subprocess.check_output(
        [sys.executable, "-c", CAPPED, *expected],
        text=True,
        cwd=Path(__file__).parents[2],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # each thread reserves memory that it never uses
    )
    assert dict(zip(expected, output.split("\n"), strict=False)) == expected
