"""Gymnasium, PettingZoo and Stable-Baselines3 environments for any turnlog game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .bot import run_bot
from .client import Client
from .env import Env
from .errors import (
    EngineError,
    EngineNotFoundError,
    IllegalActionError,
    InputError,
    OpponentError,
    RuleError,
    ServerError,
    TurnlogError,
    VersionError,
)
from .options import Agent, Game, Options
from .vector import VectorEnv

if TYPE_CHECKING:
    from gymnasium.vector import AutoresetMode
    from typing_extensions import Unpack

    from .multi_agent import AECEnv, ParallelEnv
    from .sb3 import SB3VecEnv

__all__ = [
    "Agent",
    "Client",
    "EngineError",
    "EngineNotFoundError",
    "Env",
    "IllegalActionError",
    "InputError",
    "OpponentError",
    "Options",
    "RuleError",
    "ServerError",
    "TurnlogError",
    "VectorEnv",
    "VersionError",
    "aec",
    "make",
    "make_vec",
    "parallel",
    "run_bot",
    "sb3_vec",
]


def make(game: Game, **options: Unpack[Options]) -> Env:
    """One match after another, as a `gymnasium.Env`."""
    return Env(game, **options)


def make_vec(
    game: Game, num_envs: int = 1, *, autoreset_mode: AutoresetMode | str = "NextStep", **options: Unpack[Options]
) -> VectorEnv:
    """Many matches at once, as a `gymnasium.vector.VectorEnv`."""
    return VectorEnv(game, num_envs, autoreset_mode=autoreset_mode, **options)


# The rest import their library if it is installed, which can take seconds, so they are loaded on demand.


def sb3_vec(game: Game, num_envs: int = 1, **options: Unpack[Options]) -> SB3VecEnv:
    """Many matches at once, as a Stable-Baselines3 `VecEnv`, with masks for MaskablePPO."""
    from .sb3 import SB3VecEnv

    return SB3VecEnv(game, num_envs, **options)


def aec(game: Game, **options: Unpack[Options]) -> AECEnv:
    """A PettingZoo environment in which the agents act one at a time. By default every seat is an agent."""
    from .multi_agent import AECEnv

    return AECEnv(game, **options)


def parallel(game: Game, **options: Unpack[Options]) -> ParallelEnv:
    """A PettingZoo environment in which all agents act at once. The action of one that must wait is ignored."""
    from .multi_agent import ParallelEnv

    return ParallelEnv(game, **options)
