"""The Stable-Baselines3 vector environment."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._base import VectorBase
from ._engine import Engine, end_info, turn_info
from ._optional import base_class
from .options import Game, Mask, Observation, Options

if TYPE_CHECKING:
    from typing_extensions import Unpack

VecEnv: Any = base_class("stable_baselines3.common.vec_env", "VecEnv")

Indices: TypeAlias = int | Iterable[int] | None
Step: TypeAlias = tuple[Observation, NDArray[np.float32], NDArray[np.bool_], list[dict[str, Any]]]


class SB3VecEnv(VectorBase, VecEnv):  # type: ignore[misc]
    """Many matches in one Node process. They are not objects of their own, so all share this one's attributes."""

    def __init__(self, game: Game, num_envs: int, **options: Unpack[Options]) -> None:
        # The base class's constructor only sets these same attributes.
        self._engine = engine = Engine(game, options, envs=num_envs, auto_reset="same-step")
        self.num_envs = engine.envs
        self.observation_space = engine.observation_space()
        self.action_space = engine.action_space()
        self.render_mode = options.get("render_mode")
        self.metadata = {"render_modes": ["ansi"]}
        self.reset_infos: list[dict[str, Any]] = [{} for _ in range(engine.envs)]
        self._seeds: list[int | None] = [None] * engine.envs
        self._actions: ArrayLike = []

    def seed(self, seed: int | None = None) -> list[int | None]:
        """At the next reset, environment `i` gets `seed + i`."""
        self._seeds = [None if seed is None else seed + index for index in range(self.num_envs)]
        return self._seeds

    def reset(self) -> Observation:
        batch = self._engine.reset(self._seeds)
        self.seed(None)
        self.reset_infos = [turn_info(batch, index) for index in range(self.num_envs)]
        return batch.observations

    def step(self, actions: ArrayLike) -> Step:
        self.step_async(actions)
        return self.step_wait()

    def step_async(self, actions: ArrayLike) -> None:
        self._actions = actions

    def step_wait(self) -> Step:
        seats = self._engine.latest.seats
        batch = self._engine.step(self._engine.checked(self._actions, self.num_envs))
        infos: list[dict[str, Any]] = [
            {"action_mask": mask, "seat": seat, "rewards": earned, "TimeLimit.truncated": False}
            for mask, seat, earned in zip(batch.masks, batch.seats.tolist(), batch.rewards, strict=True)
        ]
        for end, observation in zip(batch.ended, batch.final_observations, strict=True):
            index = end["env"]
            self.reset_infos[index] = turn_info(batch, index)
            infos[index] |= {"terminal_observation": observation, "TimeLimit.truncated": bool(batch.truncated[index])}
            infos[index] |= {"seat": int(seats[index])} | end_info(end)
        rewards = batch.rewards[np.arange(self.num_envs), seats].astype(np.float32)
        return batch.observations, rewards, batch.terminated | batch.truncated, infos

    def action_masks(self) -> Mask:
        """For each environment, 1 for each action that is legal now."""
        return self._engine.latest.masks.copy()

    def render(self, mode: str | None = None) -> str:
        """The first game as text."""
        return self._engine.render(0)

    def close(self) -> None:
        self._engine.close()

    def has_attr(self, attr_name: str) -> bool:
        return hasattr(self, attr_name)

    def get_attr(self, attr_name: str, indices: Indices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._listed(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Indices = None) -> None:
        setattr(self, attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: Indices = None, **kwargs: Any) -> list[Any]:
        """Calls `action_masks`, `render` or `save` for each of some environments."""
        chosen = self._listed(indices)
        if method_name == "action_masks":
            return list(self._engine.latest.masks[chosen])
        if method_name == "render":
            return [self._engine.render(index) for index in chosen]
        if method_name == "save":
            return [getattr(self, method_name)(*args, index=index, **kwargs) for index in chosen]
        raise AttributeError(f"An environment of turnlog has no method {method_name!r}.")

    def env_is_wrapped(self, wrapper_class: type, indices: Indices = None) -> list[bool]:
        return [False for _ in self._listed(indices)]

    def _listed(self, indices: Indices) -> list[int]:
        if indices is None:
            return list(range(self.num_envs))
        return list(indices) if isinstance(indices, Iterable) else [indices]
