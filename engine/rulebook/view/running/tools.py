"""Every tool by its id. A tool's module is imported when a page first needs it."""

from functools import cache
from importlib import import_module

from rulebook.stored.campaign import Table
from rulebook.view.game import Tool, games

_SHARED = {
    "ui.roll": "rulebook.view.roller.tool",
    "table.backup": "rulebook.view.sharing.backup",
    "table.campaigns": "rulebook.view.campaigns.tool",
    "table.live": "rulebook.view.party.going_live",
    "table.mine": "rulebook.view.sheet.shortcut",
    "table.notes": "rulebook.view.campaigns.notes",
    "table.undo": "rulebook.view.campaigns.undo",
}


@cache
def _sources() -> dict[str, Tool[Table] | str]:
    sources: dict[str, Tool[Table] | str] = {**_SHARED}
    for game in games().values():
        sources |= {tool.id: tool for tool in game.tools}
        sources |= {f"{game.id}.{kind}": module for kind, module in game.tool_modules.items()}
    return sources


def find(name: str) -> Tool[Table]:
    source = _sources()[name]
    found: Tool[Table] = import_module(source).TOOL if isinstance(source, str) else source
    return found


def tools() -> dict[str, Tool[Table]]:
    return {name: find(name) for name in _sources()}
