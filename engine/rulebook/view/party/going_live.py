"""The way in to the live table. Until it is tapped, none of that code is imported."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any

from htpy import Node

from rulebook.stored.campaign import Table
from rulebook.view import parts
from rulebook.view.call import Call, Tool
from rulebook.view.widgets.icons import Icon


@dataclass(frozen=True)
class LivePanel:
    is_open: bool = False


def _panel() -> Any:
    return import_module("rulebook.view.live.panel")


def draw(call: Call[Table]) -> Node:
    is_open, campaign = call.state(LivePanel).is_open, call.campaign
    if campaign.live and _panel().is_hosting(call):
        content = _panel().draw(call, is_open=is_open)
    elif is_open:
        content = _panel().consent(call)
    else:
        caption = call.words("live.go_live")
        opener = parts.button(caption, "open", data_go_live=True, data_icon=Icon.LIVE)
        content = not campaign.joined and parts.buttons(opener)
    return [parts.derived(content), parts.output(call)]


TOOL: Tool[Table] = Tool(
    "table.live",
    draw,
    {
        "open": lambda call: call.set_state(LivePanel(is_open=True)),
        "close": lambda call: call.set_state(LivePanel()),
        "agree": lambda call: _panel().begin(call),
    },
    at_table=True,
    ahead=True,
)
