"""The live table's actions. A button's verb is `live-` and one of these names."""

from typing import Any

from rulebook.sharing.live.letters import Wish
from rulebook.view.actions import Action, takes
from rulebook.view.live import admitting, asks, gm_strip, lobby, news, seat_strip
from rulebook.view.live.seating import done, seating_of
from rulebook.view.widgets import real_dice

ACTIONS: dict[str, Action[Any]] = {
    "claim": takes(lobby.claim, Wish, str),
    "unclaim": lobby.think_again,
    "leave": lobby.leave,
    "answer": takes(seat_strip.answer, str),
    real_dice.USE: takes(seat_strip.answer_with_real_dice, str),
    "whisper": takes(seat_strip.whisper, int),
    seat_strip.WHISPER_DICE: seat_strip.whisper_with_real_dice,
    "aim": takes(seat_strip.aim, str),
    "done": takes(seat_strip.end_turn, str),
    "admit": takes(admitting.admit, str, Wish, str),
    "remove": takes(admitting.remove, str),
    "void": admitting.void_link,
    "end": admitting.end,
    "reply": takes(gm_strip.reply, str),
    "seen": takes(gm_strip.put_away, str),
    "restore": takes(gm_strip.take_back, str),
    "covert": takes(gm_strip.ask_covertly, str),
    "rest": takes(gm_strip.roll_the_rest, str),
    "drop": takes(asks.drop, str),
    "approve": takes(gm_strip.approve, str),
    "deliver": takes(lambda call, *ids: seating_of(call.game).deliver(call, *ids), str, str, str),
    "deal": takes(lambda call, *ids: seating_of(call.game).deal(call, *ids), str, str),
    "undealt": takes(gm_strip.leave_undealt, str),
    "overrule": takes(news.overrule, str),
    "react": lambda call: done(call, seating_of(call.game).react),
}
