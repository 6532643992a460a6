"""The frames of `turnlog env`: a request, and its reply or its error."""

from __future__ import annotations

import json
import os
import re
import struct
import weakref
from io import BufferedReader
from typing import Any, TypeAlias

import numpy as np

from ._process import Process
from .errors import EngineError, IllegalActionError, InputError, OpponentError, RuleError, TurnlogError, VersionError

PROTOCOL = 1
HEADER = struct.Struct("<II")
MAX_REQUEST_BYTES = 16 * 2**20
MAX_REPLY_BYTES = 2**29
STARTUP_SECONDS = 60
SAME_RELEASE = "Install the Python package that came with it: pip install node_modules/turnlog/packages/python"
ERRORS = {"bad-input": InputError, "illegal-action": IllegalActionError, "rule": RuleError, "opponent": OpponentError}

Message: TypeAlias = dict[str, Any]

STEP: Message = {"type": "step"}


class Connection:
    """A `turnlog env` process, which ends when this is closed or collected, or has no environment left."""

    def __init__(self, timeout: float | None) -> None:
        self._timeout = timeout
        self._startup_timeout = timeout and max(timeout, STARTUP_SECONDS)
        self._process = Process("env")
        self._in_use = {0}
        self._released: list[int] = []
        self.close = weakref.finalize(self, self._process.close)
        try:
            _check_greeting(self._process.exchange(b"", _read_greeting, self._startup_timeout))
        except EngineError as error:
            self.close()
            if "unknown command 'env'" not in str(error):
                raise
            raise VersionError("This version of turnlog is too old for Python: it has no `env`. Update it.") from None

    def copy(self, original: int) -> int:
        """The number of a new copy of an environment. The process is told then of those that it may forget."""
        released, self._released = self._released, []
        reply, _ = self.exchange({"type": "copy", "copy": original, "release": released})
        if reply["type"] == "error":
            raise error_of(reply)
        self._in_use.add(reply["copy"])
        return int(reply["copy"])

    def release(self, number: int) -> None:
        """It sends nothing, since the garbage collector may call it in the middle of another exchange."""
        self._in_use.discard(number)
        self._released.append(number)
        if not self._in_use:
            self.close()

    def exchange(self, message: Message, body: bytes = b"") -> tuple[Message, bytearray]:
        """The next frame after this one, whatever its type."""
        text = _STEP_TEXT if message is STEP else encode(message)
        if len(text) > MAX_REQUEST_BYTES:
            raise InputError("A request to turnlog may have 16 MiB, and this one has more.")
        timeout = self._startup_timeout if message["type"] == "open" else self._timeout
        return self._process.exchange(HEADER.pack(len(text), len(body)) + text + body, _read_frame, timeout)


def error_of(reply: Message) -> TurnlogError:
    """The exception for a reply of the type "error"."""
    return ERRORS.get(reply["code"], TurnlogError)(f"{reply['message']}\n{reply.get('stack', '')}".strip())


def encode(message: Message) -> bytes:
    """JSON, in which numpy's numbers and arrays, and paths, may stand."""
    try:
        return _ENCODER.encode(message).encode()
    except (TypeError, ValueError) as error:
        raise InputError(f"turnlog takes only plain JSON: {error}.") from None


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise TypeError(f"a {type(value).__name__} is not that")


_ENCODER = json.JSONEncoder(allow_nan=False, default=_plain, separators=(",", ":"))
_STEP_TEXT = encode(STEP)


def _read_greeting(output: BufferedReader) -> str:
    if line := output.readline(200):
        return line.decode(errors="replace").strip()
    raise EOFError


def _check_greeting(line: str) -> None:
    greeting = re.fullmatch(r"turnlog env (\d+) (\S+)", line)
    if not greeting:
        raise VersionError(f"The command that was taken for turnlog is no version of it. It printed {line!r}.")
    if int(greeting[1]) != PROTOCOL:
        raise VersionError(
            f"turnlog {greeting[2]} speaks version {greeting[1]} of the protocol, and this package version {PROTOCOL}. "
            + SAME_RELEASE
        )


def _read_frame(output: BufferedReader) -> tuple[Message, bytearray]:
    header = _read(output, HEADER.size)
    text_size, body_size = HEADER.unpack(header)
    if text_size + body_size > MAX_REPLY_BYTES:
        raise EngineError(f"Something other than turnlog wrote to its standard output: {bytes(header)!r}…")
    return json.loads(_read(output, text_size).decode()), _read(output, body_size)


def _read(output: BufferedReader, size: int) -> bytearray:
    data = bytearray(size)
    if output.readinto(data) < size:
        raise EOFError
    return data
