"""What all the environments share, whichever library they are for."""

from __future__ import annotations

import os
from functools import cached_property

from ._engine import Engine


class Base:
    _engine: Engine

    @cached_property
    def action_names(self) -> list[str]:
        """Each action in words."""
        return self._engine.action_names()


class SingleBase(Base):
    render_mode: str | None

    def save(self, path: str | os.PathLike[str], *, finished: bool = False, force: bool = False) -> None:
        """Writes the episode as an ordinary record. With `finished`, the last that ended, even after a reset."""
        self._engine.save(path, 0, finished, force)

    def close(self) -> None:
        self._engine.close()

    def _render(self) -> str | None:
        text = self._engine.render(0)
        if self.render_mode != "human":
            return text
        print(text)
        return None

    def _show_if_watched(self) -> None:
        if self.render_mode == "human":
            self._render()


class VectorBase(Base):
    def save(self, path: str | os.PathLike[str], index: int = 0, *, finished: bool = True, force: bool = False) -> None:
        """Writes the last episode that one environment `finished`, or else the one under way, as an ordinary record."""
        self._engine.save(path, index, finished, force)
