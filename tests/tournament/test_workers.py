import os
import time

from pipeline.intake import workers
from pipeline.intake.workers import Worker, in_order
from pipeline.refusal import Refusal


def test_a_dead_or_hanging_worker_costs_one_call(refused):
    worker = Worker()
    try:
        with refused("tournament.reader-died"):
            worker.call(os._exit, 1)
        assert worker.call(abs, -1) == 1
        worker.patience = 0.2
        with refused("tournament.reader-hung"):
            worker.call(time.sleep, 60)
        worker.patience = workers.PATIENCE
        assert worker.call(os.getpid) != os.getpid()
        worker.process.kill()  # while it was idle, so the next page must not suffer
        assert worker.call(abs, -2) == 2
    finally:
        worker.close()


def test_answers_keep_their_order_and_a_fault_stops_no_other():
    first, fault, last = in_order(int, [("1",), ("no number",), ("3",)])
    assert (first, last) == (1, 3)
    assert isinstance(fault, Refusal)


def test_what_a_library_prints_does_not_disturb_the_answers():
    assert list(in_order(os.write, [(1, b"noise"), (1, b"more")])) == [5, 4]


def test_a_fault_in_a_worker_leaves_its_traceback_in_the_log(capfd):
    list(in_order(int, [("1",), ("no number",)]))
    assert "ValueError: invalid literal" in capfd.readouterr().err
