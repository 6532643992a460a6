"""A turnlog process that never keeps Python waiting for ever, and never outlives it."""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable
from io import BufferedReader
from typing import IO, TypeVar, cast

from ._command import NO_NODE, find_command
from .errors import EngineError, EngineNotFoundError

T = TypeVar("T")

# Its input is a pipe from Python, which closes however Python ends. Node cannot be relied on to notice that itself,
# since a rule may be stuck in a loop.
WATCHDOG = 'read -r _; kill -s KILL -- "-$1"'
TICK_SECONDS = 0.25
EXIT_SECONDS = 2
COMMAND_NOT_FOUND = 127
KEPT_LINES = 20


class Process:
    """Runs `turnlog ARGUMENTS`, whose standard error is passed on."""

    def __init__(self, *arguments: str) -> None:
        command = [*find_command(), *arguments]
        pipe = subprocess.PIPE
        try:
            # In a session of its own, Ctrl-C at a prompt does not end it, and it can be killed with all that it starts.
            self._child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True)
        except OSError as error:
            raise EngineNotFoundError(f"Cannot start turnlog as {command[0]}: {error.strerror}.") from None
        self._watchdog = _start_watchdog(self._child.pid)
        self._input, self._output = cast(IO[bytes], self._child.stdin), cast(BufferedReader, self._child.stdout)
        self._owner = os.getpid()
        self._lock = threading.Lock()
        self._stopped = threading.Event()
        self._why_stopped: str | None = None
        self._call: tuple[float | None] | None = None
        self._last_lines: deque[str] = deque(maxlen=KEPT_LINES)
        self._forwarder = threading.Thread(target=self._forward_errors, daemon=True)
        self._forwarder.start()
        threading.Thread(target=self._enforce_timeouts, daemon=True).start()

    def exchange(self, message: bytes, read: Callable[[BufferedReader], T], timeout: float | None) -> T:
        """Sends a message, and has `read` take the answer. It raises EOFError if the output ends."""
        if os.getpid() != self._owner:
            raise EngineError("This turnlog process belongs to the parent of this fork. Make a new environment here.")
        with self._lock:
            if self._why_stopped:
                raise EngineError(self._why_stopped)
            self._call = (timeout,)
            try:
                self._input.write(message)
                self._input.flush()
                return read(self._output)
            except (EOFError, BrokenPipeError):
                raise self._explain_exit() from None
            except BaseException:
                self._why_stopped = "turnlog was stopped, because a call was interrupted. Make a new environment."
                self._kill()
                self.close()
                raise
            finally:
                self._call = None

    def close(self) -> None:
        """Gives the process a moment to end by itself. A second call does nothing."""
        if self._stopped.is_set() or os.getpid() != self._owner:
            return
        self._stopped.set()
        self._why_stopped = self._why_stopped or "turnlog has been closed."
        with contextlib.suppress(OSError):
            self._input.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.wait(EXIT_SECONDS)
        self._kill()
        self._child.wait()
        self._output.close()
        if self._watchdog:
            self._watchdog.kill()
            self._watchdog.communicate()

    def _kill(self) -> None:
        with contextlib.suppress(OSError):
            if sys.platform == "win32":
                self._child.kill()
            else:
                os.killpg(self._child.pid, signal.SIGKILL)

    def _explain_exit(self) -> EngineError:
        timed_out = self._why_stopped
        self.close()
        self._forwarder.join(EXIT_SECONDS)
        code, output = self._child.returncode, "".join(self._last_lines).strip()
        if code == COMMAND_NOT_FOUND and "node" in output:
            return EngineNotFoundError(f"{NO_NODE}\n{output}")
        how = f"was killed by signal {-code} ({signal.strsignal(-code)})" if code < 0 else f"exited with code {code}"
        self._why_stopped = timed_out or f"The turnlog engine {how}." + (
            f" Its last output:\n{output}" if output else ""
        )
        return EngineError(self._why_stopped)

    def _forward_errors(self) -> None:
        with cast(IO[bytes], self._child.stderr) as errors:
            while line := errors.readline(4096).decode(errors="replace"):
                self._last_lines.append(line)
                with contextlib.suppress(OSError, ValueError, AttributeError):
                    sys.stderr.write(line)

    def _enforce_timeouts(self) -> None:
        # It counts ticks rather than read a clock, so that the time for which Python was suspended does not count.
        watched, waited = None, 0.0
        while not self._stopped.wait(TICK_SECONDS):
            call = self._call
            watched, waited = call, waited + TICK_SECONDS if call is watched else 0.0
            if call and call[0] is not None and waited >= call[0]:
                self._why_stopped = (
                    f"turnlog did not answer within {call[0]:g} seconds, and was stopped. A rule or a bot may be stuck "
                    "in a loop, which `turnlog check` finds. If it is only slow, raise `timeout`."
                )
                self._kill()


def _start_watchdog(group: int) -> subprocess.Popen[bytes] | None:
    """Where there is no shell, turnlog still ends when its input does."""
    command, nowhere = ["/bin/sh", "-c", WATCHDOG, "sh", str(group)], subprocess.DEVNULL
    try:
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere, start_new_session=True)
    except OSError:
        return None
