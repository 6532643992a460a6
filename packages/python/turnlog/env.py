"""The Gymnasium environment."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec

from ._base import SingleBase
from ._engine import RENDER_MODES, Engine, end_info, turn_info
from .options import Game, Mask, Observation, Options

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Env(SingleBase, gymnasium.Env[Observation, int | np.integer[Any]]):
    """One match after another. A step is the learner's action, and then the opponents' until it must act again."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(self, game: Game, **options: Unpack[Options]) -> None:
        self._engine = engine = Engine(game, options)
        self._is_running = False
        self.observation_space = engine.observation_space()
        self.action_space = engine.action_space()
        self.render_mode = options.get("render_mode")
        name = f"turnlog/{engine.name}-v{engine.rules_version}"
        self.spec = EnvSpec(name, "turnlog:Env", kwargs={"game": game, **options})

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        batch = self._engine.reset([seed])
        self._is_running = True
        self._show_if_watched()
        return batch.observations[0], turn_info(batch, 0)

    def step(self, action: int | np.integer[Any]) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._is_running:
            raise gymnasium.error.ResetNeeded("No episode is under way. Call reset first.")
        seat = self._engine.latest.seats[0]
        batch = self._engine.step(self._engine.checked(action, 1))
        info = {**turn_info(batch, 0), "rewards": batch.rewards[0]}
        if batch.ended:
            self._is_running = False
            info |= end_info(batch.ended[0])
        self._show_if_watched()
        reward = float(batch.rewards[0, seat])
        return batch.observations[0], reward, bool(batch.terminated[0]), bool(batch.truncated[0]), info

    def render(self) -> Any:
        """The game as text, as the learner's seat sees it."""
        return self._render()

    def action_masks(self) -> Mask:
        """1 for each action that is legal now, as MaskablePPO asks for it."""
        return np.array(self._engine.latest.masks[0])
