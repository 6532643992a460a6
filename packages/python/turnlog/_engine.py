"""A batch of environments in the Node process, as numpy arrays. Each library's environment is a thin layer on it."""

from __future__ import annotations

import copy
import difflib
import os
import weakref
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from ._connection import STEP, Connection, Message, error_of
from .errors import EngineError, InputError
from .options import Agent, Game, Mask, Observation, Options

DEFAULT_TIMEOUT = 60
NO_ACTION = -1
RENDER_MODES = ["ansi", "human"]
FLOAT_MAX = float(np.finfo(np.float32).max)


class Batch(NamedTuple):
    """The arrays of one reply, in the protocol's order. No later step writes over them."""

    rewards: NDArray[np.float64]
    observations: Observation
    final_observations: Observation
    seats: NDArray[np.int32]
    masks: Mask
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    ended: list[Message]


def turn_info(batch: Batch, env: int) -> dict[str, Any]:
    """What `info` says of the seat that is to act."""
    return {"action_mask": batch.masks[env], "seat": int(batch.seats[env])}


def end_info(end: Message) -> dict[str, Any]:
    """What `info` gains at an episode's end. A missing outcome has no key, as Gymnasium cannot merge it with others."""
    return {"illegal_action": end["illegal"]} | ({"outcome": end["outcome"]} if end["outcome"] else {})


class Engine:
    """With `every_seat`, each environment has a row of observation, mask and action for each of its seats."""

    def __init__(
        self,
        game: Game,
        options: Options,
        *,
        envs: int | None = None,
        every_seat: bool = False,
        auto_reset: Literal["same-step", "next-step", "never"] = "never",
        agent: Agent | None = None,
    ) -> None:
        """Without `envs` there is one, and a Python opponent is given one observation at a time."""
        _check_options(options)
        opponents, opponent = _name_opponents(options.get("opponents", "self" if every_seat else "random"))
        self._agent = agent or opponent
        self._is_vector = envs is not None
        self._connection = Connection(options.get("timeout", DEFAULT_TIMEOUT))
        self._hold(0)
        request = {
            "type": "open",
            "game": game,
            "setup": options.get("setup"),
            "envs": envs,
            "opponents": opponents,
            "seat": options.get("seat"),
            "everySeat": every_seat,
            "maxSteps": options.get("max_steps"),
            "illegal": "throw" if options.get("illegal") == "raise" else "lose",
            "illegalReward": options.get("illegal_reward"),
            "autoReset": auto_reset,
        }
        try:
            opened, _ = self._request({key: value for key, value in request.items() if value is not None})
        except BaseException:
            self.close()
            raise
        self.name: str = opened["game"]
        self.rules_version: int = opened["rulesVersion"]
        self.envs: int = opened["envs"]
        self.players: int = opened["players"]
        self.action_count: int = opened["actionCount"]
        self.shape: tuple[int, ...] = tuple(opened["observationShape"])
        self._rows_each = self.players if every_seat else 1
        self._latest: Batch | None = None

    def __deepcopy__(self, memo: dict[int, Any]) -> Engine:
        """An independent batch at the same positions. It lives in the same process, and shares a Python opponent."""
        self._assert_open()
        twin = copy.copy(self)
        twin._hold(self._connection.copy(self._number))
        twin._latest = copy.deepcopy(self._latest, memo)
        return twin

    def close(self) -> None:
        self._release()

    @property
    def latest(self) -> Batch:
        if self._latest is None:
            raise InputError("Call reset first.")
        return self._latest

    def observation_space(self) -> spaces.Box:
        return spaces.Box(-FLOAT_MAX, FLOAT_MAX, self.shape, np.float32)

    def action_space(self) -> spaces.Discrete[np.int64]:
        return spaces.Discrete(self.action_count)

    def action_names(self) -> list[str]:
        return list(self._request({"type": "actions"})[0]["names"])

    def reset(self, seeds: Sequence[int | None], only: Sequence[int] | None = None) -> Batch:
        request = {"type": "reset", "seeds": [None if seed is None else str(seed) for seed in seeds]}
        return self._take_batch(*self._request(request if only is None else {**request, "only": only}))

    def step(self, actions: NDArray[np.int32]) -> Batch:
        return self._take_batch(*self._request(STEP, actions.tobytes()))

    def checked(self, actions: ArrayLike, count: int) -> NDArray[np.int32]:
        """A learner's actions as the protocol takes them."""
        array = np.asarray(actions)
        if array.dtype.kind not in "iu" or array.size != count:
            wanted = "An action is a whole number" if count == 1 else f"This takes {count} actions, as whole numbers"
            raise InputError(f"{wanted}, not {array.dtype} of the shape {array.shape}.")
        array = array.ravel()
        for action in (array[array.argmin()], array[array.argmax()]):
            if not 0 <= action < self.action_count:
                raise InputError(f"There is no action {action}: those of {self.name} are 0 to {self.action_count - 1}.")
        return array.astype("<i4")

    def render(self, env: int) -> str:
        """The game as its seat to act sees it."""
        return str(self._request({"type": "render", "env": env, "viewer": self.latest.seats[env]})[0]["text"])

    def save(self, path: str | os.PathLike[str], env: int, finished: bool, force: bool) -> None:
        if os.path.isfile(path) and not force:
            raise FileExistsError(f"{path} already exists. Choose another name, or replace it with force=True.")
        which = "finished" if finished else "current"
        self._request({"type": "save", "env": env, "which": which, "file": os.path.abspath(path), "force": force})

    def decide(self, player: int, view: Any, legal: Any) -> Any:
        """The command that the agent picks on a bot's turn."""
        return self._request({"type": "decide", "player": player, "view": view, "legal": legal})[0]["command"]

    def _hold(self, number: int) -> None:
        """Stands for this copy in the process, until it is closed or collected."""
        self._number = number
        self._release = weakref.finalize(self, self._connection.release, number)

    def _assert_open(self) -> None:
        if not self._release.alive:
            raise EngineError("turnlog has been closed.")

    def _request(self, message: Message, body: bytes = b"") -> tuple[Message, bytearray]:
        self._assert_open()
        reply, data = self._connection.exchange(message | {"copy": self._number} if self._number else message, body)
        failure: BaseException | None = None
        while reply["type"] == "ask":
            # Even if the agent raises, the engine must get an answer. An empty one makes it give up the request.
            answer = b""
            try:
                answer = b"" if failure else self._ask_agent(reply["rows"], data).tobytes()
            except BaseException as error:
                failure = error
            reply, data = self._connection.exchange({"type": "answer"}, answer)
        if failure or reply["type"] == "error":
            raise failure or error_of(reply)
        return reply, data

    def _ask_agent(self, rows: int, data: bytearray) -> NDArray[np.int32]:
        assert self._agent
        observations, masks = _arrays(data, ("<f4", (rows, *self.shape)), ("i1", (rows, self.action_count)))
        if self._is_vector:
            return self.checked(self._agent(observations, masks), rows)
        return np.concatenate([self.checked(self._agent(*row), 1) for row in zip(observations, masks, strict=True)])

    def _take_batch(self, reply: Message, data: bytearray) -> Batch:
        envs, rows, ended = self.envs, self.envs * self._rows_each, reply["ended"]
        arrays = _arrays(
            data,
            ("<f8", (envs, self.players)),
            ("<f4", (rows, *self.shape)),
            ("<f4", (len(ended) * self._rows_each, *self.shape)),
            ("<i4", (envs,)),
            ("i1", (rows, self.action_count)),
            ("?", (envs,)),
            ("?", (envs,)),
        )
        self._latest = Batch._make([*arrays, ended])
        return self._latest


def _arrays(data: bytearray, *layout: tuple[str, tuple[int, ...]]) -> list[NDArray[Any]]:
    """The arrays that lie one after another in a frame's body."""
    arrays: list[NDArray[Any]] = []
    offset = 0
    for dtype, shape in layout:
        arrays.append(np.ndarray(shape, dtype, data, offset))
        offset += arrays[-1].nbytes
    return arrays


def _check_options(options: Options) -> None:
    known = list(Options.__annotations__)
    for name in options.keys() - known:
        meant = difflib.get_close_matches(name, known, 1)
        hint = f"Did you mean {meant[0]!r}?" if meant else f"They are {', '.join(known)}."
        raise TypeError(f"There is no option {name!r}. {hint}")
    if options.get("illegal", "lose") not in ("lose", "raise"):
        raise InputError(f'illegal is "lose" or "raise", not {options["illegal"]!r}.')
    if options.get("render_mode") not in (None, *RENDER_MODES):
        raise InputError(f'render_mode is "ansi", "human" or None, not {options["render_mode"]!r}.')
    if (timeout := options.get("timeout")) is not None and not timeout > 0:
        raise InputError(f"timeout is a number of seconds above 0, or None, not {timeout!r}.")


def _name_opponents(opponents: str | Agent | Sequence[str | Agent | None]) -> tuple[object, Agent | None]:
    """The opponents as the protocol names them, and the one that is a Python function, if any."""
    if opponents is None:
        raise InputError('opponents is a bot such as "random", a function, a list, or "self" to play every seat.')
    if callable(opponents):
        return "client", opponents
    if not isinstance(opponents, list | tuple):
        return opponents, None
    agents = [opponent for opponent in opponents if callable(opponent)]
    if any(agent != agents[0] for agent in agents):
        raise InputError("Only one Python function can be among the opponents, though it may play several seats.")
    return ["client" if callable(opponent) else opponent for opponent in opponents], next(iter(agents), None)
