"""Reading in other processes, so that every core is used and a crash or a hang costs one page.

They are plain subprocesses: multiprocessing would import the main module again, which under Streamlit is a page,
and its workers outlive a killed parent. These end when their input closes.
"""

import gc
import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

from pipeline.refusal import Refusal

T = TypeVar("T")
PATIENCE = 300.0  # seconds for one page, with the start of its process, on a slow and busy laptop
MOST_WORKERS = 8
ONE_THREAD = ("OMP_NUM_THREADS", "OMP_THREAD_LIMIT", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM")
# Or glibc hands each large array back to the system, and the next page has to fault it in again.
KEEP_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(32 << 20), "MALLOC_TRIM_THRESHOLD_": str(128 << 20)}
OBJECTS_PER_COLLECTION = 50_000  # chosen: a page makes many small objects, and hardly a cycle


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(usable, MOST_WORKERS)


class Worker:
    """One process, started on first use and again after it has died."""

    def __init__(self, patience: float = PATIENCE) -> None:
        self.patience = patience
        self.process: subprocess.Popen[bytes] | None = None
        self.closed = False

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """A death gets a second try, since its cause may not have been this page."""
        try:
            return self.attempt(function, arguments)
        except Refusal as refusal:
            if refusal.key != "tournament.reader-died" or self.closed:
                raise
        return self.attempt(function, arguments)

    def attempt(self, function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        if self.closed:
            raise Refusal("tournament.reader-died")
        process = self.process = self.process or subprocess.Popen(
            [sys.executable, "-P", "-m", "pipeline.intake.workers"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | dict.fromkeys(ONE_THREAD, "1") | KEEP_MEMORY,
        )
        assert process.stdin and process.stdout
        hung = threading.Event()

        def give_up() -> None:
            hung.set()
            process.kill()

        timer = threading.Timer(self.patience, give_up)
        timer.daemon = True
        timer.start()
        try:
            pickle.dump((function, arguments), process.stdin)
            process.stdin.flush()
            answer: T | Refusal = pickle.load(process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            self.end()
            raise Refusal("tournament.reader-hung" if hung.is_set() else "tournament.reader-died") from None
        finally:
            timer.cancel()
        if isinstance(answer, Refusal):
            raise answer
        return answer

    def end(self) -> None:
        process, self.process = self.process, None
        if process:
            process.kill()
            with suppress(OSError), process:
                pass

    def close(self) -> None:
        self.closed = True
        self.end()


def guarded(function: Callable[..., T], *arguments: Any) -> T | Refusal:
    """One bad file never stops the others, not even one that finds a fault in the reader."""
    try:
        return function(*arguments)
    except Refusal as refusal:
        return refusal
    except Exception as error:
        logging.getLogger(__name__).exception("A fault in Scoresheet")  # a worker shares its parent's standard error
        return Refusal("tournament.reader-failed", error=type(error).__name__)


def in_order(function: Callable[..., T], calls: Sequence[tuple[Any, ...]]) -> Iterator[T | Refusal]:
    """The answers in the order of the calls, each as soon as it is there. One call alone is made in this process."""
    if len(calls) < 2:
        yield from (guarded(function, *arguments) for arguments in calls)
        return
    workers = [Worker() for _ in range(min(cores(), len(calls)))]
    free: SimpleQueue[Worker] = SimpleQueue()
    for worker in workers:
        free.put(worker)

    def call(arguments: tuple[Any, ...]) -> T | Refusal:
        worker = free.get()
        try:
            return guarded(worker.call, function, *arguments)
        finally:
            free.put(worker)

    with ThreadPoolExecutor(len(workers)) as threads:
        try:
            yield from threads.map(call, calls)
        finally:
            for worker in workers:
                worker.close()


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to handle
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not get among the answers
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            function, arguments = pickle.load(sys.stdin.buffer)
            pickle.dump(guarded(function, *arguments), answers)
            answers.flush()
    os._exit(0)


if __name__ == "__main__":
    serve()
