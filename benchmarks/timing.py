"""Timing whole processes. Every figure is a ratio to a baseline from the same run."""

import os
import subprocess
import sys
import time
from typing import NamedTuple

PYTHON = [sys.executable]
VERBFIT = [sys.executable, "-m", "verbfit"]


class Cost(NamedTuple):
    """What some processes took."""

    seconds: float
    peak_gb: float


def run(*commands: list, one_core: bool = False) -> Cost:
    """Run `commands` side by side, until the last has ended."""
    core = {min(os.sched_getaffinity(0))}
    start = time.perf_counter()
    children = [
        subprocess.Popen(
            [str(part) for part in command],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            preexec_fn=(lambda: os.sched_setaffinity(0, core)) if one_core else None,
        )
        for command in commands
    ]
    peak = 0
    for child in children:
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            sys.exit(f"Failed: {' '.join(child.args)}")
        peak = max(peak, usage.ru_maxrss)
    return Cost(time.perf_counter() - start, peak / 1e6)


def best(*commands: list, times: int = 5) -> list[float]:
    """The least time of each command. They take turns, so that a busy spell hits all alike."""
    rounds = [[run(command).seconds for command in commands] for _ in range(times)]
    return [min(seconds) for seconds in zip(*rounds, strict=True)]
