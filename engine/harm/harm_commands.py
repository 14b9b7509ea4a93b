"""Harm, healing and voiding, as a member types them."""

from msgspec.structs import replace

from engine import groups
from engine.dice import parse_one
from engine.harm import amendments, damage, ledger
from engine.model.commands import Check, Harm, Heal, Void
from engine.model.creature import HARM, HEAL, Entry
from engine.names import fold
from engine.refusal import Refusal
from engine.scene import Scene, total_of


def _amount(scene: Scene, typed: str, label: str, targets: tuple[int, ...]) -> tuple[int, str]:
    """Roll an amount. Its comment, as in `2d6 fire`, names the source."""
    parsed, terms = parse_one(typed), scene.roll(typed)
    if total_of(terms) < 0 and len(parsed.pieces) == 1:
        raise Refusal("An amount cannot be negative. Harm and heal each have their own command.")
    if len(parsed.pieces) > 1:
        seen = next((who for who in targets if not scene.hidden(who)), targets[0])
        scene.rolled(seen, parsed.comment.capitalize() or label, terms)
    return max(0, total_of(terms)), parsed.comment[:60]


def deal_harm(scene: Scene, command: Harm) -> None:
    if bool(command.save) != (command.dc is not None) or (command.half and not command.save):
        raise Refusal(
            "A save needs both save and dc.", "/fight harm target:… amount:2d6 save:… dc:13 half:true"
        )
    amount, source = _amount(scene, command.amount, scene.game.harm.unit.capitalize(), command.targets)
    if_saved = amount // 2 if command.half else 0
    for who in command.targets:
        blow = Entry(HARM, amount, source, attack=command.attack, damage_type=fold(source))
        if command.save:
            save = Check(who=(who,), what=command.save, dc=command.dc, save=True)
            damage.harm_unless_saved(scene, who, blow, save, if_saved)
        else:
            damage.harm(scene, who, blow)


def heal(scene: Scene, command: Heal) -> None:
    amount, source = _amount(scene, command.amount, "Healing", command.targets)
    groups.for_each(scene, command.targets, lambda who: damage.heal(scene, who, amount, source))


def describe_entry(scene: Scene, entry: Entry) -> str:
    what = {HARM: f"{entry.amount} {scene.game.harm.unit}", HEAL: f"{entry.amount} healing"}
    return what.get(entry.kind, entry.kind) + (f" ({entry.source})" if entry.source else "")


def void(scene: Scene, command: Void) -> None:
    before = scene[command.who]
    live = [entry.id for entry in before.ledger if not entry.void and not entry.automatic]
    if not live and not command.entry:
        raise Refusal(f"{before.mention} has no recent harm or healing to void.")
    entry = ledger.entry_of(before, command.entry or live[-1])
    text = f"The GM voids {describe_entry(scene, entry)} for {before.mention}"
    amendments.amend(scene, before.id, replace(entry, void=True), text)
