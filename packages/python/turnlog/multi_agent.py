"""The PettingZoo environments. The agent `player_N` sits in seat N."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._base import SingleBase
from ._engine import NO_ACTION, RENDER_MODES, Engine, end_info
from ._optional import base_class
from .errors import InputError
from .options import Game, Options

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

PettingZooAEC: Any = base_class("pettingzoo", "AECEnv")
PettingZooParallel: Any = base_class("pettingzoo", "ParallelEnv")

Observed: TypeAlias = dict[str, NDArray[Any]]
Infos: TypeAlias = dict[str, dict[str, Any]]


class MultiAgentBase(SingleBase):
    def __init__(self, game: Game, **options: Unpack[Options]) -> None:
        if options.get("seat") == "random":
            raise InputError('An agent is named for its seat, so here that cannot be "random".')
        self._engine = engine = Engine(game, options, every_seat=True)
        self._seats = {f"player_{seat}": seat for seat in _learners(options, engine.players)}
        self.metadata = {"name": engine.name, "render_modes": RENDER_MODES, "is_parallelizable": False}
        self.render_mode = options.get("render_mode")
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        self.action_spaces = {agent: engine.action_space() for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=engine.observation_space(), action_mask=spaces.Box(0, 1, (engine.action_count,), np.int8)
            )
            for agent in self._seats
        }

    @property
    def unwrapped(self) -> Self:
        return self

    @property
    def num_agents(self) -> int:
        return len(self.agents)

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        return self.action_spaces[agent]

    def render(self) -> str | None:
        """The game as text, as the agent to act sees it."""
        return self._render()

    def _begin(self, seed: int | None) -> None:
        self._engine.reset([seed])
        self.agents = list(self._seats)
        self._show_if_watched()

    def _observe(self, agent: str) -> Observed:
        batch, seat = self._engine.latest, self._seats[agent]
        return {"observation": batch.observations[seat].copy(), "action_mask": batch.masks[seat].copy()}

    def _play(self, actions: Mapping[str, Any]) -> tuple[dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Each agent's reward, whether it is terminated, whether it is truncated, and its info."""
        by_seat = np.full(self._engine.players, NO_ACTION, "<i4")
        for agent, action in actions.items():
            by_seat[self._seats[agent]] = self._engine.checked(action, 1)[0]
        batch = self._engine.step(by_seat)
        self._show_if_watched()
        return (
            {agent: float(batch.rewards[0, seat]) for agent, seat in self._seats.items()},
            dict.fromkeys(self._seats, bool(batch.terminated[0])),
            dict.fromkeys(self._seats, bool(batch.truncated[0])),
            {agent: end_info(batch.ended[0]) if batch.ended else {} for agent in self._seats},
        )

    def _assert_running(self) -> None:
        if not self.agents:
            raise gymnasium.error.ResetNeeded("No episode is under way. Call reset first.")


class AECEnv(MultiAgentBase, PettingZooAEC):  # type: ignore[misc]
    """The agents act one at a time, even where the game lets them act at once."""

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._begin(seed)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: Infos = {agent: {} for agent in self.agents}
        self.agent_selection = f"player_{self._engine.latest.seats[0]}"

    def step(self, action: SupportsIndex | None) -> None:
        self._assert_running()
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            return self._dismiss(agent, action)
        self.rewards, self.terminations, self.truncations, self.infos = self._play({agent: action})
        self._cumulative_rewards[agent] = 0.0
        for other, reward in self.rewards.items():
            self._cumulative_rewards[other] += reward
        self.agent_selection = f"player_{self._engine.latest.seats[0]}"

    def observe(self, agent: str) -> Observed:
        observed = self._observe(agent)
        if agent != self.agent_selection:
            observed["action_mask"].fill(0)
        return observed

    def last(self, observe: bool = True) -> tuple[Observed | None, float, bool, bool, dict[str, Any]]:
        """The selected agent's observation, all that it has earned since it last acted, its flags and its info."""
        agent = self.agent_selection
        observed = self.observe(agent) if observe else None
        reward = self._cumulative_rewards[agent]
        return observed, reward, self.terminations[agent], self.truncations[agent], self.infos[agent]

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[str]:
        for _ in range(max_iter):
            if not self.agents:
                return
            yield self.agent_selection

    def _dismiss(self, agent: str, action: object) -> None:
        """Once the episode is over, each agent is selected one last time."""
        if action is not None:
            raise InputError(f"The episode is over for {agent}, so its only action is None.")
        self.agents.remove(agent)
        for table in (self._cumulative_rewards, self.terminations, self.truncations, self.infos):
            del table[agent]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self.agent_selection = self.agents[0] if self.agents else agent


class ParallelEnv(MultiAgentBase, PettingZooParallel):  # type: ignore[misc]
    """All agents that may act do so in one step, in the order of their seats. The others have an empty mask."""

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observed], Infos]:
        self._begin(seed)
        return {agent: self._observe(agent) for agent in self.agents}, {agent: {} for agent in self.agents}

    def step(
        self, actions: Mapping[str, SupportsIndex | None]
    ) -> tuple[dict[str, Observed], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        self._assert_running()
        acting = [agent for agent, seat in self._seats.items() if self._engine.latest.masks[seat].any()]
        for agent in actions.keys() - self._seats.keys():
            raise InputError(f"There is no agent {agent!r}. They are {', '.join(self._seats)}.")
        if missing := [agent for agent in acting if actions.get(agent) is None]:
            raise InputError(f"There is no action for {' or '.join(missing)}, who must act now.")
        results = self._play({agent: actions[agent] for agent in acting})
        if self._engine.latest.ended:
            self.agents = []
        return {agent: self._observe(agent) for agent in self._seats}, *results


def _learners(options: Options, players: int) -> list[int]:
    opponents = options.get("opponents", "self")
    if isinstance(opponents, list | tuple):
        return [seat for seat, opponent in enumerate(opponents) if opponent is None]
    return list(range(players)) if opponents == "self" else [int(options.get("seat", 0))]
