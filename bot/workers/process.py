"""One worker process. A thread would not do: one busy Python thread slows every other."""

import gc
import multiprocessing
import os
import pickle
import signal
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import parent_process
from multiprocessing.connection import Connection
from typing import Any

from bot import languages
from bot.errors import describe
from bot.workers import caps, heap
from engine.base.language import current_language, hold_language
from engine.base.refusal import Refusal
from storage import faults

START_METHOD = "spawn"
# Nearly all our objects are freed by counting references, so the collector can come less often.
GC_THRESHOLD = 10_000
# How often a busy worker's memory is looked at.
WATCH_SECONDS = 0.01


class WorkerLost(Exception):
    """The process died, or was killed for taking too long."""


class Outgrown(WorkerLost):
    """The process was killed for taking more memory than its job had been given."""


class JobFailed(Exception):
    """A job raised something other than a Refusal. The message is its traceback, with no player's text."""


def start_worker() -> None:
    gc.set_threshold(GC_THRESHOLD)
    heap.keep_small()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        # On a small host, a die should come before a forecast.
        os.nice(5)

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=follow_parent, daemon=True).start()


def _failure(error: Exception) -> Exception:
    if faults.is_the_disks(error):
        # This loads the whole engine, which a worker that only reads a picture has no memory to spare for.
        from storage.store import NotSaved

        return NotSaved(describe(error))
    return JobFailed("".join(traceback.format_tb(error.__traceback__)) + describe(error))


def _serve(pipe: Connection) -> None:
    start_worker()
    # The pipe only ends or breaks when the bot has gone.
    with suppress(EOFError, ConnectionError):
        while True:
            job, args, language = pipe.recv()
            try:
                hold_language(languages.load(*language))
                pipe.send((job(*args), None))
            except Refusal as refusal:
                pipe.send((None, refusal))
            except Exception as error:
                pipe.send((None, _failure(error)))


class Worker:
    """Every method but `kill` blocks, so the pool calls them on threads."""

    def __init__(self) -> None:
        context: Any = multiprocessing.get_context(START_METHOD)
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self._process.start()
        theirs.close()
        self.is_retired = False

    def size(self) -> int:
        """Returns its resident bytes, or 0 if it is gone."""
        # Only the bot's own process looks, and only once it has a worker.
        import psutil

        try:
            return int(psutil.Process(self._process.pid).memory_info().rss)
        except psutil.Error:
            return 0

    def call(self, job: Callable[..., Any], args: tuple[Any, ...], seconds: float, most_bytes: int | None) -> Any:
        """Runs a job in the caller's language, and kills it if it takes too long or too much.

        Python seldom gives memory back, so one that has grown is also killed, before its answer is unpacked.
        """
        language = current_language()
        try:
            self._pipe.send((job, args, (language.code, language.folder)))
            self._watch(seconds, most_bytes)
            answer = self._pipe.recv_bytes()
        except (EOFError, OSError) as cause:
            self.retire()
            raise WorkerLost from cause
        if self.size() > caps.resident_bytes(1):
            self.retire()
        result, error = pickle.loads(answer)
        if error:
            raise error
        return result

    def kill(self) -> None:
        """Workers never write to the database, so nothing is lost."""
        self._process.kill()

    def retire(self) -> None:
        """Kills it, and waits until its memory is free."""
        self.kill()
        self._process.join()
        self.is_retired = True

    def _watch(self, seconds: float, most_bytes: int | None) -> None:
        """Waits for its answer."""
        end = time.monotonic() + seconds
        while not self._pipe.poll(WATCH_SECONDS if most_bytes else seconds):
            if not most_bytes or time.monotonic() > end:
                raise TimeoutError
            if self.size() > most_bytes:
                self.retire()
                raise Outgrown
