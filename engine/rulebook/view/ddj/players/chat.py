"""The players' scene in words."""

from rulebook.strings import Words, isolated
from rulebook.systems.ddj.projection import Scene, SeenHero, SeenNpc
from rulebook.systems.tracking import Effect


def health(words: Words, seen: SeenHero | SeenNpc) -> str:
    if isinstance(seen, SeenHero):
        return f"{seen.hp}/{seen.max_hp} HP"
    return words(f"players.{seen.look}")


def headline(words: Words, scene: Scene) -> str:
    if scene.turn is None:
        return words("players.no_fight")
    return words("ddj.whose_turn", round=scene.round, name=scene.order[scene.turn].name)


def effect_text(effect: Effect) -> str:
    name = isolated(effect.name)
    return f"{name} ({effect.countdown})" if effect.countdown else name


def order_text(words: Words, scene: Scene) -> str:
    def line(index: int, seen: SeenHero | SeenNpc) -> str:
        state = ", ".join([health(words, seen), *map(effect_text, seen.effects)])
        return f"{index + 1}. {'▶ ' * (index == scene.turn)}{isolated(seen.name)} — {state}"

    return "\n".join([headline(words, scene), *(line(*each) for each in enumerate(scene.order))])
