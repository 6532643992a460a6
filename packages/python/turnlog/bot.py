"""Turns a Python function into an `exec` bot."""

from __future__ import annotations

import contextlib
import json
import sys
from collections.abc import Mapping
from typing import Any

from ._connection import Message
from ._engine import Engine
from .errors import InputError
from .options import Agent, Game


def run_bot(agent: Agent, game: Game | None = None, *, setup: Mapping[str, Any] | None = None) -> None:
    """Plays as a bot on standard input and output, as in `--bots "exec:python3 my_bot.py,random"`.

    `agent(observation, mask)` is given just what `make(game, setup=setup)` gives, and returns an action. `game` is
    needed only if it cannot be found by its name. What the agent prints goes to standard error.
    """
    output = sys.stdout
    engine: Engine | None = None
    player = 0
    with contextlib.redirect_stdout(sys.stderr), contextlib.ExitStack() as cleanup:
        for line in sys.stdin.buffer:
            message = json.loads(line)
            if message["type"] == "start":
                if not engine:
                    engine = _open(agent, game, setup, message["game"])
                    cleanup.callback(engine.close)
                _assert_same_game(engine, message)
                player = message["player"]
                print(json.dumps({"ready": True}), file=output, flush=True)
            elif message["type"] == "turn" and engine:
                command = engine.decide(player, message["view"], message["legal"])
                print(json.dumps({"id": message["id"], "command": command}), file=output, flush=True)


def _open(agent: Agent, game: Game | None, setup: Mapping[str, Any] | None, name: str) -> Engine:
    try:
        return Engine(game or name, {"setup": setup, "opponents": "self"}, agent=agent)
    except InputError as error:
        hint = "" if game else ' A game in a file is named as in run_bot(agent, "./my-game.ts", setup=…).'
        raise InputError(f"{error}{hint}") from None


def _assert_same_game(engine: Engine, start: Message) -> None:
    ours = f"{engine.name} (rules version {engine.rules_version}, {engine.players} seats)"
    theirs = f"{start['game']} (rules version {start['rulesVersion']}, {start['players']} seats)"
    if ours != theirs:
        raise InputError(
            f"This bot plays {ours}, but the match is of {theirs}. Give run_bot the match's game and setup."
        )
