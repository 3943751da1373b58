"""Running a function over streams of work on several threads.

Threads are enough, since NumPy, Arrow and the decompressors all release the interpreter's lock.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, count
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def all_cores() -> int:
    """The cores that this process may use: on a shared cluster node, fewer than there are."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def drain(streams: list[Iterator[T]], work: Callable[[T], R], jobs: int) -> list[R]:
    """Apply `work` to every item of every stream; the results are in the streams' order.

    Each thread reads a stream of its own while any is left, and then helps with the others'.
    So many compressed files are unpacked side by side, and one huge file still uses all cores.
    """
    locks = [threading.Lock() for _ in streams]
    # Not `enumerate`, which would keep each stream's last item alive.
    places = [count() for _ in streams]
    unread = iter(range(len(streams)))
    results: dict[tuple[int, int], R] = {}
    stop = threading.Event()

    def empty(number: int) -> None:
        while not stop.is_set():
            with locks[number]:
                item, place = next(streams[number], None), next(places[number])
            if item is None:
                return
            results[number, place] = work(item)

    def run() -> None:
        try:
            for number in chain(unread, range(len(streams))):
                empty(number)
        except BaseException:
            stop.set()
            raise

    with ThreadPoolExecutor(jobs) as pool:
        threads = [pool.submit(run) for _ in range(jobs - 1)]
        run()
    for thread in threads:
        thread.result()
    return [results[key] for key in sorted(results)]


def in_order(work: Callable[[T], R], items: Iterable[T], jobs: int) -> Iterator[R]:
    """Like `map`, on `jobs` threads, with no more than `jobs` results waiting to be taken."""
    if jobs == 1:
        yield from map(work, items)
        return
    with ThreadPoolExecutor(jobs) as pool:
        pending: deque[Future[R]] = deque()
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
