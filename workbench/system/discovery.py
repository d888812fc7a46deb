"""Finds the classes in a package, so that a new kind of thing needs no entry in a list."""

import importlib
import pkgutil
from typing import TypeVar

Base = TypeVar("Base")


def subclasses_in(package: str, base: type[Base]) -> list[type[Base]]:
    """Those that the package's modules define, without `base` itself."""
    found = []
    for module in pkgutil.iter_modules(importlib.import_module(package).__path__, f"{package}."):
        for value in vars(importlib.import_module(module.name)).values():
            is_subclass = isinstance(value, type) and issubclass(value, base) and value is not base
            if is_subclass and value.__module__ == module.name:
                found.append(value)
    return found
