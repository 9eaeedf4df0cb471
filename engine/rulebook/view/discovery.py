"""Finding the games: any package here that defines `GAME` is one."""

import pkgutil
from functools import cache
from importlib import import_module
from typing import Any

from rulebook import view
from rulebook.stored.campaign import Table


@cache
def declared() -> dict[str, Any]:
    """`game.games` gives these with their type, which is built on `Call`."""
    packages = (found.name for found in pkgutil.iter_modules(view.__path__) if found.ispkg)
    modules = [import_module(f"{view.__name__}.{name}") for name in sorted(packages)]
    return {module.GAME.id: module.GAME for module in modules if hasattr(module, "GAME")}


@cache
def table_kinds() -> dict[str, type[Table]]:
    return {game.id: game.table for game in declared().values() if game.table}
