"""The Gymnasium vector environment."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._base import VectorBase
from ._engine import Batch, Engine
from .errors import InputError
from .options import Game, Mask, Observation, Options

if TYPE_CHECKING:
    from typing_extensions import Unpack

AUTO_RESETS: dict[AutoresetMode, Literal["same-step", "next-step", "never"]] = {
    AutoresetMode.SAME_STEP: "same-step",
    AutoresetMode.NEXT_STEP: "next-step",
    AutoresetMode.DISABLED: "never",
}


class VectorEnv(VectorBase, gymnasium.vector.VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Many matches in one Node process, stepped by one message."""

    def __init__(
        self, game: Game, num_envs: int, *, autoreset_mode: AutoresetMode | str = "NextStep", **options: Unpack[Options]
    ) -> None:
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self._engine = engine = Engine(game, options, envs=num_envs, auto_reset=AUTO_RESETS[self.autoreset_mode])
        self._indexes = np.arange(engine.envs)
        self._everyone = np.ones(engine.envs, bool)
        self.num_envs = engine.envs
        self.metadata = {"autoreset_mode": self.autoreset_mode, "render_modes": ["ansi"]}
        self.render_mode = options.get("render_mode")
        self.single_observation_space = engine.observation_space()
        self.single_action_space = engine.action_space()
        self.observation_space = batch_space(self.single_observation_space, engine.envs)
        self.action_space = batch_space(self.single_action_space, engine.envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Environment `i` gets `seed + i`. `options={"reset_mask": flags}` resets only some."""
        seeds = seed
        if seeds is None:
            seeds = [None] * self.num_envs
        elif isinstance(seeds, int | np.integer):
            super().reset(seed=int(seeds))
            seeds = range(seeds, seeds + self.num_envs)
        chosen = (options or {}).get("reset_mask")
        if chosen is not None and np.shape(chosen) != (self.num_envs,):
            raise InputError(f"reset_mask needs a flag for each of the {self.num_envs} environments.")
        batch = self._engine.reset(seeds, None if chosen is None else np.flatnonzero(chosen).tolist())
        return batch.observations, self._for_all(action_mask=batch.masks, seat=batch.seats.copy())

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]:
        seats = self._engine.latest.seats
        batch = self._engine.step(self._engine.checked(actions, self.num_envs))
        info = self._for_all(action_mask=batch.masks, seat=batch.seats.copy(), rewards=batch.rewards)
        if batch.ended:
            info |= self._endings(batch, seats)
        return batch.observations, batch.rewards[self._indexes, seats], batch.terminated, batch.truncated, info

    def render(self) -> tuple[Any, ...]:
        """Each game as text, as its seat to act sees it."""
        return tuple(self._engine.render(index) for index in range(self.num_envs))

    def action_masks(self) -> Mask:
        """For each environment, 1 for each action that is legal now."""
        return self._engine.latest.masks.copy()

    def close_extras(self, **kwargs: Any) -> None:
        # Gymnasium also closes an environment whose constructor has raised.
        if hasattr(self, "_engine"):
            self._engine.close()

    def _for_all(self, **arrays: NDArray[Any]) -> dict[str, Any]:
        """Gymnasium marks with `_key` which environments have `key`."""
        return arrays | {f"_{key}": self._everyone.copy() for key in arrays}

    def _endings(self, batch: Batch, acted: NDArray[np.int32]) -> dict[str, Any]:
        observations, outcomes = np.empty(self.num_envs, object), np.empty(self.num_envs, object)
        illegal = np.zeros(self.num_envs, bool)
        for end, observation in zip(batch.ended, batch.final_observations, strict=True):
            index = end["env"]
            observations[index], outcomes[index], illegal[index] = observation, end["outcome"], end["illegal"]
        done = batch.terminated | batch.truncated
        decided = outcomes.astype(bool)
        info = {"outcome": outcomes, "_outcome": decided, "illegal_action": illegal, "_illegal_action": done}
        if self.autoreset_mode != AutoresetMode.SAME_STEP:
            return info
        info |= {"seat": acted.copy(), "_seat": done, "rewards": batch.rewards, "_rewards": done}
        return {"final_obs": observations, "_final_obs": done, "final_info": info, "_final_info": done}
