"""What can go wrong, by its cause."""


class TurnlogError(Exception):
    """The base of all that this package raises."""


class InputError(TurnlogError, ValueError):
    """A game, setup, option or action that cannot be used."""


class IllegalActionError(InputError):
    """An action that its mask forbids, under `illegal="raise"`. Nothing was played."""


class RuleError(TurnlogError):
    """The game's own code threw. `save` still writes the episode up to there; then `reset`."""


class OpponentError(TurnlogError):
    """An opponent threw, exited or sent a refused command."""


class EngineError(TurnlogError):
    """The Node process has ended, was closed, or did not answer in time."""


class EngineNotFoundError(EngineError):
    """turnlog's command line, or Node, is not installed where it was looked for."""


class VersionError(EngineError):
    """This package and the turnlog that it found do not speak the same protocol."""


class ServerError(TurnlogError):
    """An error that `turnlog serve` answered with. `code` is JSON-RPC's."""

    def __init__(self, message: str, code: int | None = None) -> None:
        super().__init__(message)
        self.code = code
