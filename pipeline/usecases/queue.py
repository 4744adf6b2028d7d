"""Reads, in the background, whatever waits in the tournaments of a folder, and makes their backups.

The queue itself is in each tournament's file, so it needs no saving, and a restart finds it as it was.
"""

import threading
import time
from contextlib import suppress
from pathlib import Path

from pipeline.check import as_finding
from pipeline.intake.workers import Worker, cores, guarded
from pipeline.refusal import Refusal
from pipeline.sheet import Finding
from pipeline.usecases import backups, intake, tournaments

MOST_WORKERS = 4  # the laptop also serves the dashboard
POLL_SECONDS = 2.0
RETRY_SECONDS = 10.0
BACKUP_SECONDS = 120.0

Job = tuple[Path, int, int]


class Queue:
    def __init__(self, folder: Path, workers: int | None = None) -> None:
        self.folder = folder
        self.workers = [Worker() for _ in range(workers or min(cores(), MOST_WORKERS))]
        self._threads = [threading.Thread(target=self._read, args=[worker], daemon=True) for worker in self.workers]
        self._threads.append(threading.Thread(target=self._back_up, daemon=True))
        self._stopped = threading.Event()
        self._turn = threading.Condition()
        self._taken: set[Job] = set()
        self._troubles: dict[tuple[Path, str], tuple[float, Finding]] = {}

    @property
    def trouble(self) -> Finding | None:
        """Why reading or the backups have stopped. They go on by themselves once it is mended."""
        return next((finding for _, finding in list(self._troubles.values())), None)

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def wake(self) -> None:
        with self._turn:
            self._turn.notify_all()

    def stop(self) -> None:
        self._stopped.set()
        self.wake()
        for worker in self.workers:
            worker.close()
        for thread in self._threads:
            if thread.is_alive():
                thread.join()

    def _next(self) -> Job | None:
        with self._turn:
            while not self._stopped.is_set():
                for tournament_file in tournaments.files_in(self.folder):
                    if time.monotonic() < self._troubles.get((tournament_file, "reading"), (0,))[0]:
                        continue
                    with suppress(Refusal):  # a stranger's or a newer file is none of the queue's business
                        for file, page in intake.waiting(tournament_file, len(self.workers)):
                            if (job := (tournament_file, file, page)) not in self._taken:
                                self._taken.add(job)
                                return job
                self._turn.wait(POLL_SECONDS)
        return None

    def _read(self, worker: Worker) -> None:
        while job := self._next():
            seen = guarded(worker.call, intake.read_page, *job)
            if self._stopped.is_set():
                return  # the page goes on waiting
            self._note(job[0], "reading", guarded(intake.keep, *job, seen))
            with self._turn:
                self._taken.discard(job)

    def _back_up(self) -> None:
        while True:
            last = self._stopped.wait(BACKUP_SECONDS)
            for tournament_file in tournaments.files_in(self.folder):
                self._note(tournament_file, "backup", guarded(backups.back_up_if_changed, tournament_file))
            if last:
                return

    def _note(self, tournament_file: Path, work: str, outcome: object) -> None:
        if isinstance(outcome, Refusal) and outcome.key not in ("store.not-a-tournament", "store.newer"):
            self._troubles[tournament_file, work] = (time.monotonic() + RETRY_SECONDS, as_finding(outcome))
        else:
            self._troubles.pop((tournament_file, work), None)
