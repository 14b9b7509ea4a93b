"""Tavern Brawl, a whole game in one file: 2d6 + Brawn hits on 7, and one blow a night can be ducked."""

from collections.abc import Mapping

from msgspec import Struct, field
from msgspec.structs import replace

from engine.fight import effects
from engine.game import (
    STANDING,
    Chances,
    CommandHooks,
    ContentHooks,
    CreationHooks,
    Defence,
    Game,
    HarmHooks,
    Monster,
    Section,
    SheetHooks,
    Topic,
    Vital,
)
from engine.harm import ledger
from engine.harm.damage import harm
from engine.model.commands import Attack, Check, Rest
from engine.model.creature import HARM, Creature, Entry
from engine.model.events import Term
from engine.model.fight import ACTION
from engine.names import pick_word
from engine.scene import Scene, total_of
from engine.sheet import fields

KNOCKED_OUT = Vital("knocked out", down=True, peril=50)
TO_HIT = 7


class Sheet(Struct, frozen=True):
    brawn: int = 0
    ducks: int = 0


class Track(Struct, frozen=True):
    wind: int = 6
    maximum: int = field(default=6, name="most")


GameCreature = Creature[Sheet, Track]
GameScene = Scene[Sheet, Track]


def create(scene: GameScene, who: int, scores: Mapping[str, int], presets: Mapping[str, str]) -> None:
    scene.change_sheet(who, brawn=scores["Brawn"] if scores else scene.die(3), ducks=1)


def status(brawler: GameCreature) -> str:
    return f"Wind {brawler.track.wind}/{brawler.track.maximum} · Ducks {brawler.sheet.ducks}"


def fold(brawler: GameCreature, entry: Entry) -> Track:
    change = -entry.amount if entry.kind == HARM else entry.amount
    return replace(brawler.track, wind=max(0, min(brawler.track.maximum, brawler.track.wind + change)))


def meets(scene: GameScene, who: int, label: str, target: int | None, bonus: str) -> bool | None:
    terms = [scene.throw(2, 6), Term(scene[who].sheet.brawn, "Brawn"), *effects.bonuses(scene, who, bonus)]
    success = None if target is None else total_of(terms) >= target
    scene.rolled(who, label, terms, {None: "", True: "success", False: "failure"}[success])
    return success


def check(scene: GameScene, who: int, command: Check) -> bool | None:
    pick_word(command.what, ["Brawn"], "check")
    return meets(scene, who, f"{scene[who].mention}: Brawn", command.dc, command.bonus)


def attack(scene: GameScene, move: Attack) -> None:
    name = scene[move.who].mention
    scene.spend(move.who, ACTION)
    scene.engage(move.who, move.target)
    if meets(scene, move.who, f"{name} swings at {scene[move.target].mention}", TO_HIT, move.bonus):
        damage = scene.rolled(move.who, "Damage", [scene.throw(1, 6)])
        harm(scene, move.target, Entry(HARM, damage, name, move.who, attack=True))


def duck(scene: GameScene, who: int, blow: Entry) -> Entry:
    scene.change_sheet(who, ducks=scene[who].sheet.ducks - 1)
    scene.used_up(who, "Ducks")
    scene.note(who, f"{scene[who].mention} ducks.")
    return replace(blow, void=True)


def sleep(scene: GameScene, who: int, rest: Rest) -> None:
    ledger.rewrite(scene, who, wind=scene[who].track.maximum)
    scene.change_sheet(who, ducks=1)


GAME = Game(
    id="brawl",
    title="Tavern Brawl",
    sheet=Sheet,
    track=Track,
    sheets=SheetHooks(
        blank=lambda: (Sheet(), Track()),
        fields=[
            fields.number("Brawn", "brawn", -3, 9),
            fields.number("Ducks", "ducks", 0, 9),
            fields.gauge("Wind", "wind", "maximum", on="track", least=1),
        ],
        describe=lambda brawler: [Section("", (f"Brawn {brawler.sheet.brawn:+}",))],
        status=status,
        values=lambda brawler: {"brawn": brawler.sheet.brawn},
    ),
    creation=CreationHooks(
        create=create,
        scores=["Brawn"],
    ),
    harm=HarmHooks(
        fold=fold,
        vital=lambda brawler: STANDING if brawler.track.wind else KNOCKED_OUT,
        health=lambda brawler: brawler.track.wind / brawler.track.maximum,
        defences=[
            Defence(
                "duck",
                label=lambda blow: f"Duck {blow.amount}",
                fits=lambda scene, who, blow: blow.attack,
                uses=lambda scene, who: scene[who].sheet.ducks,
                amend=duck,
                at_best=lambda brawler, blow: replace(blow, void=True),
            )
        ],
    ),
    commands=CommandHooks(
        check=check,
        checks=lambda brawler: ["Brawn"],
        chances=lambda scene, who, what, dc: Chances("Brawn", f"2d6{scene[who].sheet.brawn:+}", target=dc),
        attack=attack,
        weapons=lambda scene, who: ["Fists"],
        rests={"night": sleep},
    ),
    content=ContentHooks(
        monsters=lambda: [
            Monster("Drover", "wind 8, brawn 1", "Owed money, and sure that you are who owes it.")
        ],
        monster_needs=[["Wind"]],
        monster_example="wind 8, brawn 1",
        topics=lambda: [Topic("Swinging", "Roll 2d6 + Brawn. On 7 or more the foe loses 1d6 Wind.")],
    ),
)
