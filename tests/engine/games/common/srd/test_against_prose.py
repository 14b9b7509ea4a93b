"""The shipped numbers, written out again as the SRD would, must appear in the shipped prose."""

import re

from engine.dice.parser import parse_one
from engine.games.common.srd import blocks

ABILITY_NAMES = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "wis": "Wisdom",
    "cha": "Charisma",
}
ATTACKS = [(block.key, attack) for block in blocks().values() for attack in block.attacks]
ACTIONS = ATTACKS + [(block.key, action) for block in blocks().values() for action in block.save_actions]
SAVES = [(key, action.text, action.save) for key, action in ACTIONS if action.save]


def average(dice):
    number, sides, bonus = re.fullmatch(r"(\d+)d(\d+)([+-]\d+)?", dice).groups()
    return int(number) * (int(sides) + 1) // 2 + int(bonus or 0)


def printed(part):
    if part.dice.isdigit():
        return f"{part.dice}{part.type}"
    return f"{average(part.dice)}({part.dice}){part.type}"


def squeezed(text):
    return text.replace(" ", "")


def all_damage(action):
    own = [getattr(action, field, ()) for field in ("damage", "bloodied", "two_handed")]
    return [part for parts in (*own, action.save.damage if action.save else ()) for part in parts]


def test_every_attack_opens_with_its_kind_bonus_reach_and_range():
    assert len(ATTACKS) == 533
    for key, attack in ATTACKS:
        how = " or ".join(["Melee"] * attack.melee + ["Ranged"] * attack.ranged)
        kind = "Spell" if attack.spell else "Weapon"
        assert attack.text.startswith(f"{how} {kind} Attack: {attack.bonus:+} to hit"), key
        assert (f"reach {attack.reach} ft." in attack.text) == attack.melee, key
        ranges = f"{attack.range}/{attack.long_range}" if attack.long_range else attack.range
        assert (f"range {ranges} ft." in attack.text) == attack.ranged, key


def test_a_hit_deals_the_damage_that_its_prose_begins_with():
    for key, attack in ATTACKS:
        hit = squeezed(attack.text.partition("Hit:")[2])
        assert hit.startswith(printed(attack.damage[0])) if attack.damage else hit.startswith("The"), key
        assert len(attack.damage[1:]) == len(re.findall(r"plus\d", hit)), key


def test_all_damage_parses_and_is_printed_with_its_average_and_type():
    for key, action in ACTIONS:
        for part in all_damage(action):
            parse_one(part.dice)
            assert printed(part) in squeezed(action.text), key


def test_an_action_without_more_has_every_die_dc_and_condition_of_its_prose():
    for key, action in ACTIONS:
        if action.more:
            continue
        save = action.save
        dice = {part.dice for part in all_damage(action) if "d" in part.dice}
        assert set(re.findall(r"\((\d+d[^)]*)\)", squeezed(action.text))) == dice, key
        dcs = {getattr(action, "escape_dc", 0), save.dc if save else 0} - {0}
        assert set(map(int, re.findall(r"DC (\d+)", action.text))) == dcs, key
        named = re.findall(r"prone|grappled|restrained|poisoned|paralyzed|blinded|frightened", action.text)
        held = getattr(action, "conditions", ()) + action.needs + (save.conditions if save else ())
        assert set(named) == set(held), key


def test_a_save_is_the_first_that_its_prose_names():
    for key, text, save in SAVES:
        first = re.search(r"DC (\d+) (\w+)(?: or \w+)? saving throw", text)
        assert first.groups() == (str(save.dc), ABILITY_NAMES[save.ability]), key


def test_a_save_halves_repeats_and_lasts_as_its_prose_says():
    spans = {1: "next turn", 600: "for 1 hour", 14400: "for 24 hours|for 1 day"}
    for key, text, save in SAVES:
        assert save.half == bool(re.search("half as much|half the", text)), key
        assert save.damage or not save.half, key
        assert all(condition in text for condition in save.conditions), key
        if save.repeats:
            assert "repeat the saving throw at the end of" in text, key
        if save.rounds:
            assert re.search(spans.get(save.rounds, f"for {save.rounds // 10} minute"), text), key


def test_no_attack_loses_its_save_or_its_grapple():
    # The kraken's save is its own, and a vampire grapples only instead of dealing damage.
    unsaved = [key for key, attack in ATTACKS if "saving throw " in attack.text and not attack.save]
    assert unsaved == ["kraken"]
    unheld = [key for key, attack in ATTACKS if "escape DC" in attack.text and not attack.escape_dc]
    assert unheld == ["vampire-spawn", "vampire-vampire"]
    for key, attack in ATTACKS:
        assert bool(attack.conditions) == bool(attack.escape_dc), key
        assert not attack.escape_dc or f"DC {attack.escape_dc}" in attack.text, key


def test_every_swarm_weakens_at_half_its_hit_points():
    for key, attack in ATTACKS:
        assert bool(attack.bloodied) == key.startswith("swarm-"), key


def test_hit_points_are_the_average_of_hit_dice_that_include_constitution():
    for key, block in blocks().items():
        number = int(block.hit_dice.partition("d")[0])
        bonus = number * block.modifier("con")
        assert average(block.hit_dice) == block.hp, key
        assert block.hit_dice.endswith(f"{bonus:+}") or not bonus, key


def test_a_multiattack_has_as_many_blows_as_its_prose_counts():
    numbers = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "seven": 7}
    counted_in_parts = {
        "grick": 2,
        "half-red-dragon-veteran": 3,
        "hydra": 5,
        "roper": 5,
        "veteran": 3,
        "violet-fungus": 2,
        "xorn": 4,
    }
    for key, block in blocks().items():
        if block.multiattack_text:
            count = (
                counted_in_parts.get(key) or numbers[re.search("|".join(numbers), block.multiattack_text)[0]]
            )
            assert len(block.multiattack) == count, key
        names = {attack.name for attack in block.attacks}
        assert all(names.issuperset(blows) for blows in (block.multiattack, *block.multiattack_options)), key
