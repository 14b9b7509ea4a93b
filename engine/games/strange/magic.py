"""Casting spells, written or improvised."""

from engine import names
from engine.fight import actions
from engine.game import DEAD, Chances
from engine.games.strange import checks, gear, mana, wounds
from engine.games.strange.content import Spell, powers
from engine.games.strange.sheet import GameScene, Sheet, Tapped, score_term
from engine.harm import damage
from engine.model.commands import Cast, Check
from engine.model.creature import HARM, Entry
from engine.model.house import House
from engine.names import find, fold, listing, matches, pick_word, tidy
from engine.refusal import Refusal
from engine.sheet.fields import integer
from engine.sheet.stat_lines import with_house

_CASTING = "Will"


def written(house: House) -> list[Spell]:
    return with_house(powers().spell, house, "spell", Spell)


def spells(scene: GameScene, who: int) -> list[str]:
    """Those on the sheet and, for anyone with mana, the server's own."""
    sheet = scene[who].sheet
    own = [piece.name for piece in scene.house.custom_content if piece.kind == "spell" and sheet.mana]
    return list({fold(name): name for name in (*sheet.spells, *own)}.values())


def save_dc(sheet: Sheet) -> int:
    return 10 + sheet.proficiency + sheet.will


def cast(scene: GameScene, move: Cast) -> None:
    book = written(scene.house)
    name = _meant(scene, move.who, tidy(move.spell, "name of a spell"), book)
    if spell := find(name, book):
        _cast_written(scene, move, spell)
    else:
        _improvise(scene, move, name)


def _meant(scene: GameScene, who: int, typed: str, book: list[Spell]) -> str:
    known = spells(scene, who)
    if matches(typed, known, str):
        return pick_word(typed, known, "spell")
    if unlearnt := find(typed, book):
        example = f"/char do ability:learn detail:{unlearnt.name}"
        raise Refusal(f"{scene[who].mention} does not know {unlearnt.name}.", example)
    if name := names.probably_meant(typed, known):
        raise Refusal(f"Did you mean {name}? To improvise, use another name.", f"/cast spell:{name}")
    return typed


def _pay(scene: GameScene, who: int, spell: Spell, verb: str, targets: tuple[int, ...]) -> None:
    if spell.tap:
        mana.tap(scene, who, spell.name, Tapped(spell.mana, spell.ac))
    else:
        mana.spend(scene, who, spell.mana)
    others = [scene[target].mention for target in targets if target != who]
    mana.tell(scene, who, f"{verb} {spell.name}" + (f" on {listing(others, 'and')}" if others else ""))


def _improvise(scene: GameScene, move: Cast, name: str) -> None:
    cost = 1 + integer(str(move.extend), "The extra mana", 0, mana.MOST)
    _pay(scene, move.who, Spell(name, cost, tap=mana.TAPPED in move.how), "improvises", move.targets)
    how = tuple(way for way in move.how if way != mana.TAPPED)
    roll = Check(who=(move.who,), what=_CASTING, dc=move.dc, edge=move.edge, bonus=move.bonus, how=how)
    checks.check(scene, move.who, roll)
    scene.note(move.who, f"The GM rules on what comes of {scene[move.who].mention}'s spell.")


def _cast_written(scene: GameScene, move: Cast, spell: Spell) -> None:
    if move.extend or move.how:
        raise Refusal(f"{spell.name} is cast as written, without extend or how.", f"/cast spell:{spell.name}")
    who, sheet, targets = move.who, scene[move.who].sheet, _targets(scene, move, spell)
    if (
        spell.heal
        and not spell.tap
        and all(scene[each].track.hp == scene[each].track.maximum for each in targets)
    ):
        unhurt = listing((scene[each].mention for each in targets), "and")
        raise Refusal(f"There is nothing to heal: {unhurt} lost no HP.", f"/cast spell:{spell.name} target:…")
    _pay(scene, who, spell, "casts", targets)
    amount = 0
    if spell.damage or spell.heal:
        terms = scene.roll(_dice(sheet, spell))
        if spell.scales:
            terms.append(score_term(sheet, _CASTING))
        terms += scene.roll(move.bonus, "bonus") if move.bonus else []
        amount = max(0, scene.rolled(who, "Damage" if spell.damage else "Healing", terms))
    elif spell.text:
        scene.note(who, spell.text)
    dc = save_dc(sheet) if move.dc is None else move.dc
    if spell.save and not targets:
        scene.note(who, f"{spell.save} save, DC {dc}" + (", for half." if spell.half else "."))
    for target in targets:
        save = Check(who=(target,), what=spell.save, dc=dc, edge=-move.edge, save=True)
        blow = Entry(HARM, amount, spell.name, who)
        if spell.heal:
            damage.heal(scene, target, amount, spell.name)
        elif spell.damage and spell.save:
            damage.harm_unless_saved(scene, target, blow, save, amount // 2 if spell.half else 0)
        elif spell.damage:
            damage.harm(scene, target, blow)
        elif spell.save:
            checks.check(scene, target, save)


def _dice(sheet: Sheet, spell: Spell) -> str:
    return gear.by_level(spell.damage or spell.heal, sheet.level if spell.scales else 1)


def _targets(scene: GameScene, move: Cast, spell: Spell) -> tuple[int, ...]:
    who, targets = move.who, tuple(dict.fromkeys(move.targets))
    if len(targets) > spell.targets:
        example = f"/cast spell:{spell.name} target:{scene[targets[0]].name}"
        most = "one target" if spell.targets == 1 else f"at most {spell.targets} targets"
        raise Refusal(f"{spell.name} has {most}.", example)
    if not (spell.damage or spell.save):
        if spell.ac and not spell.heal and targets not in ((), (who,)):
            raise Refusal(f"{spell.name} protects only its caster.", f"/cast spell:{spell.name}")
        return targets or (who,)
    if dead := [scene[each].mention for each in targets if wounds.condition(scene[each].track) is DEAD]:
        raise Refusal(f"{dead[0]} is already dead.")
    if targets or not scene.fighting(who):
        return targets
    foes = actions.attackable(scene, who)
    if not foes or (len(foes) > 1 and foes[0] != scene.seats[who].last_target):
        example = f"/cast spell:{spell.name} target:{scene[foes[0]].name if foes else '…'}"
        choices = f": {listing(scene[foe].mention for foe in foes)}" if foes else ""
        raise Refusal(f"Name a target for {spell.name}{choices}.", example)
    actions.reveal(scene, who)
    return (foes[0],)


def chances(scene: GameScene, who: int, typed: str, dc: int | None) -> Chances:
    """The odds of a check, of a written spell's amount, or of the check for any other spell."""
    name = pick_word(checks.unaliased(typed), [*checks.CHECKS, *spells(scene, who)], "check or spell")
    sheet, spell = scene[who].sheet, find(name, written(scene.house))
    if name in checks.CHECKS or spell is None:
        return checks.chances(scene, who, name if name in checks.CHECKS else _CASTING, dc)
    if not spell.damage and not spell.heal:
        raise Refusal(f"{spell.name} always works, and has no dice to roll.")
    title = f"{spell.name}: {'damage' if spell.damage else 'healing'}"
    return Chances(title, _dice(sheet, spell) + (f"{sheet.will:+}" if spell.scales else ""), target=dc)
