"""What a user is told beside a result, in the terms of the front that they are using.

A message names an option through `option`, so that the command line says `--sheet` where the page
says *the Sheet box*. Messages are logged to the `verbfit` logger, and `collected` gathers them.
"""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

#: By option, the label of its box on the page that is being made; None on the command line.
_boxes: ContextVar[Mapping[str, str] | None] = ContextVar("boxes", default=None)
_messages: ContextVar[list[str] | None] = ContextVar("messages", default=None)


def option(name: str, value: object = "") -> str:
    """An option as its user knows it: `--columns item=Set`, or *item=Set in the Columns box*."""
    if (boxes := _boxes.get()) is None:
        return f"--{name} {value}".strip()
    if name not in boxes:
        return f"the command line's option '{f'{name} {value}'.strip()}'".replace("-", " ")
    return f"{value} in the {boxes[name]} box" if value != "" else f"the {boxes[name]} box"


def _collect(record: logging.LogRecord) -> bool:
    """Whether the record goes on to the terminal. It does not, if a result is to carry it."""
    if (messages := _messages.get()) is None or record.levelno < logging.WARNING:
        return True
    if (message := record.getMessage()) not in messages:
        messages.append(message)
    return False


logging.getLogger("verbfit").addFilter(_collect)


@contextmanager
def collected(boxes: Mapping[str, str]) -> Iterator[list[str]]:
    """Gather this thread's messages in a list, worded for a page that has these `boxes`."""
    messages: list[str] = []
    before = _boxes.set(boxes), _messages.set(messages)
    try:
        yield messages
    finally:
        _boxes.reset(before[0])
        _messages.reset(before[1])
