"""What every kind of environment takes."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

Game: TypeAlias = str | os.PathLike[str]
"""As on the command line: a built-in game, a .ts or .js file, or a game listed in package.json."""

Observation: TypeAlias = NDArray[np.float32]
Mask: TypeAlias = NDArray[np.int8]

Agent: TypeAlias = Callable[[Observation, Mask], Any]
"""Picks an action that the mask allows. For `make_vec` and `sb3_vec` it gets many rows, and picks one for each."""


class Options(TypedDict, total=False):
    """The keyword arguments of `make`, `make_vec`, `sb3_vec`, `aec` and `parallel`."""

    setup: Mapping[str, Any] | None
    """The game's setup."""
    opponents: str | Agent | Sequence[str | Agent | None]
    """A bot or a function for all the other seats; one for each seat, with None for the learner's; or "self"."""
    seat: int | Literal["random"]
    """The learner's seat. By default, 0."""
    max_steps: int
    """An episode is truncated after this many steps. By default, 10,000."""
    illegal: Literal["lose", "raise"]
    """What an action does that its mask forbids. By default it loses the episode."""
    illegal_reward: float
    """The reward for losing so. By default, -1."""
    render_mode: Literal["ansi", "human"] | None
    """With "human", a single environment prints the game after every step."""
    timeout: float | None
    """How many seconds a call may wait for the engine. By default, 60."""
