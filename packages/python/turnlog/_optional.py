"""The base classes of libraries that need not be installed."""

import importlib
import importlib.util


def base_class(module: str, name: str) -> type:
    """A library's class, which it tests for with `isinstance`. Where the library is missing, an empty one."""
    if importlib.util.find_spec(module.partition(".")[0]) is None:
        return type(name, (), {})
    found: type = getattr(importlib.import_module(module), name)
    return found
