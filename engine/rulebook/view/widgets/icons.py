"""The icons of the play screens. An element with `data-icon` shows one before its text."""

from enum import StrEnum
from functools import cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.view import parts


class Icon(StrEnum):
    """Each value is a name in Material Design Icons. The build ships these, and no others."""

    # Tabs.
    PLAY = "sword"
    GEAR = "bag-personal"
    ABILITIES = "lightning-bolt"
    LEVEL = "star-four-points"
    NOTES = "feather"
    SHEET = "card-account-details"
    PARTY = "account-group"
    PREPARE = "script-text"
    FIGHT = "sword-cross"
    LOG = "history"
    CAMPAIGN = "cog"
    CLOCK = "clock-outline"
    DICE = "dice-multiple"

    # Actions.
    UNDO = "undo"
    MORE = "dots-horizontal"
    ADD = "plus"
    SUBTRACT = "minus"
    CLOSE = "close"
    EDIT = "pencil"
    DONE = "check"
    NEXT = "chevron-right"
    BACK = "chevron-left"
    REROLL = "refresh"
    SHARE = "share-variant"
    COPY = "content-copy"
    SEND = "send"
    PRINT = "printer"
    LIVE = "qrcode"
    WHISPER = "message-lock"
    SHOWN = "eye"
    HIDDEN = "eye-off"

    # Things on a sheet.
    STRENGTH = "arm-flex"
    DEXTERITY = "run-fast"
    INTELLIGENCE = "brain"
    CHARISMA = "drama-masks"
    LUCK = "clover"
    HEALTH = "heart"
    ARMOUR = "shield"
    LOOT = "treasure-chest"
    EFFECT = "timer-sand"
    WARNING = "alert-circle"
    D20 = "dice-d20"

    # Emblems, beside some of the above.
    BOW = "bow-arrow"
    AXE = "axe-battle"
    STAFF = "magic-staff"
    HAMMER = "hammer"
    FIRE = "fire"
    LEAF = "leaf"
    PAW = "paw"
    MUSIC = "music"
    KEY = "key-variant"
    CROWN = "crown"
    SKULL = "skull"
    MOON = "moon-waning-crescent"
    BOOK = "book-open-variant"
    FLASK = "flask"


@cache
def drawn(icon: Icon) -> Markup:
    """Only a picture, so words must stand beside it."""
    return Markup(h.i(data_icon=icon))


def named(icon: Icon, name: str) -> Node:
    """For a control that shows no words: a screen reader and a pointer still get them."""
    return [h.i(data_icon=icon, title=name), h.span(".unseen")[name]]


def cross(label: str, action: str) -> Node:
    return parts.button(drawn(Icon.CLOSE), action, "bare", aria_label=label, title=label)
