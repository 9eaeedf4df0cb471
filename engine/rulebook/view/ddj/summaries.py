"""Stored values in a few words, for the preview of an import."""

from rulebook.strings import Words
from rulebook.systems.ddj.fight import Fight
from rulebook.systems.ddj.ledger import Pick
from rulebook.systems.ddj.levels import LEVELS
from rulebook.view.widgets.names import listed

_NAMED = 3  # of a fight's NPCs: enough to tell it from another


def summary(words: Words, value: object) -> str:
    match value:
        case Fight(order=()):
            return words("fields.fight_won" if value.spoils else "fields.no_fight")
        case Fight(round=0):
            return words("fields.fight_gathered", count=len(value.order))
        case Fight():
            turn, hp = value.ids.index(value.current) + 1, sum(npc.hp for npc in value.npcs)
            at = words("fields.fight_at", round=value.round, turn=turn, of=len(value.order), hp=hp)
            at += f"; {words('fields.mid_attack')}" if value.damage_is_open else ""
            against = listed(npc.name for npc in value.npcs[:_NAMED])
            return f"{at} ({against}{'…' * (len(value.npcs) > _NAMED)})" if against else at
        case Pick():
            level, line = value.place or (0, 0)
            amount = dict(LEVELS[level - 1].lines[line])[value.reward] if level else 0
            reward = words(f"ddj.reward_{value.reward}", count=amount) if level else value.reward
            return f"{words('ddj.level', number=value.level)}: {reward}"
    return ""
