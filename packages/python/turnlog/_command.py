"""Finds turnlog's command line."""

from __future__ import annotations

import os
import shlex
import shutil
from pathlib import Path

from .errors import EngineNotFoundError

NO_NODE = "turnlog runs on Node.js, but there is no `node` on the PATH. Install Node 20.19 or later."


def find_command() -> list[str]:
    """TURNLOG_BIN, else the nearest node_modules/.bin/turnlog, else turnlog on the PATH."""
    if named := os.environ.get("TURNLOG_BIN", "").strip():
        return _named_command(named)
    here = Path.cwd()
    folders = [str(folder / "node_modules" / ".bin") for folder in (here, *here.parents)]
    if found := shutil.which("turnlog", path=os.pathsep.join(folders)) or shutil.which("turnlog"):
        return _with_node(found)
    raise EngineNotFoundError(
        f"Cannot find turnlog: TURNLOG_BIN is not set, there is no node_modules/.bin/turnlog in {here} or above it, "
        "and none is on the PATH. Install turnlog with npm in your project, or set TURNLOG_BIN to its bin/turnlog.js."
    )


def _named_command(named: str) -> list[str]:
    try:
        program, *arguments = [named] if os.path.isfile(named) else shlex.split(named, posix=os.name != "nt")
    except ValueError as error:
        raise EngineNotFoundError(f"Cannot read TURNLOG_BIN as a command: {error}.") from None
    if found := os.path.abspath(program) if os.path.isfile(program) else shutil.which(program):
        return [*_with_node(found), *arguments]
    raise EngineNotFoundError(NO_NODE if program == "node" else f"TURNLOG_BIN names {program}, which does not exist.")


def _with_node(program: str) -> list[str]:
    """A script is handed to Node here, so that a missing Node is told apart, and the script need not be executable."""
    if Path(program).resolve().suffix not in (".js", ".mjs"):
        return [program]
    if node := shutil.which("node"):
        return [node, program]
    raise EngineNotFoundError(NO_NODE)
