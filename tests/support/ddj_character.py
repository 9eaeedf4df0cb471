"""A DDJ character's life, for the tour: most of its buttons appear only after the right others."""

from rulebook.view.running import tools
from tests.support.sitting import Sitting

SHEET, PARTY = "ddj.character", "ddj.party"
# Each is an action, and the text that it needs in a field. `{last}` is the newest entry.
SCRIPT = (
    ("create/steps", {"name": "Ann"}),
    ("starting/points", "7"),
    ("edit/{who}/luck", "2"),
    ("making/{who}/4", {}),
    ("propose/{who}/weapon", {}),
    ("entry/{who}/{last}/formula", "d8"),
    ("arm/{who}/{last}/melee", {}),
    ("add_weapon/{who}", {}),
    ("ready/{who}/{weapon}", {}),
    ("unweapon/{who}/{weapon}", {}),
    ("propose/{who}/item", {}),
    ("entry/{who}/{last}/name", "Herbs"),
    ("entry/{who}/{last}/formula", "2d4"),
    ("formula/{who}/{last}", {}),
    ("finish/{who}", {}),
    ("approve/{who}", {}),
    ("entry/{who}/{last}/quantity", "3"),
    ("entry/{who}/{last}/single_use", "on"),
    ("entry/{who}/{last}/does", "heals"),
    ("use/{who}/{last}/on_self", {}),
    ("hand/{who}/{last}/2/-", {"hand-to-{last}": "Bob"}),
    ("take_back/{who}/{handed}", {}),
    ("hand/{who}/{last}/2/-", {"hand-to-{last}": "Ann"}),
    ("deliver/{who}/{handed}/{who}", {}),
    ("close_entry/{who}/{last}", {}),
    ("drop_entry/{who}/{last}", {}),
    ("gain/{who}", {"amount": "300"}),
    ("lose/{who}", {"amount": "10"}),
    ("step_xp/{who}/10", {}),
    ("point/{who}/luck/1", {}),
    ("describe/{who}/level3line1n0", {"name-{who}-level3line1n0": "Sharper"}),
    ("pick/{who}/4/1/skill", {}),
    ("repick/{who}/4/1/skill_level", {}),
    ("add_entry/{who}/skill", {}),
    ("raise/{who}/level4line1n0/{last}", {}),
    ("add_effect/{who}", {"effect": "Dazed", "countdown": "3"}),
    ("count_down/{who}/{effect}", {}),
    ("drop_effect/{who}/{effect}", {}),
    ("add_counter/{who}", {"counter": "Coins"}),
    ("count/{who}/{counter}/value", "12"),
    ("drop_counter/{who}/{counter}", {}),
    ("send/character+{who}", {}),
    ("send-file/character+{who}/download", {}),
    ("send-left/download", {}),
    ("send-close", {}),
    ("choose/{who}", {}),
    ("remove/{who}", {}),
)


def _ids(table):
    for character in table.characters:
        lists = {
            "last": character.entries,
            "weapon": character.weapons,
            "effect": character.effects,
            "counter": character.counters,
            "handed": character.handed,
        }
        return {"who": character.id, **{key: some[-1].id for key, some in lists.items() if some}}
    return {}


def life(language, name, pressed):
    """The tool `name` does every step that it knows, and the sheet or the party the others."""
    sitting = Sitting(SHEET, language)
    for pattern, typed in SCRIPT:
        ids, verb = _ids(sitting.table), pattern.partition("/")[0]
        action = pattern.format(**ids)
        is_a_field = isinstance(typed, str)
        values = {action: typed} if is_a_field else {k.format(**ids): v for k, v in typed.items()}
        sitting.tool = next(t for t in (name, SHEET, PARTY) if verb in tools.find(t).actions)
        pressed.add((sitting.tool, verb))
        yield sitting.do(action, **values).text
        assert 'class="refusal"' not in sitting.html, sitting.text
    sitting.open(SHEET).do("sample").do(sitting.offered("send/"))
    friend = Sitting(SHEET, language)
    friend.do("preview", link=sitting.link)
    pressed.add((SHEET, "accept"))
    yield friend.accept().text
