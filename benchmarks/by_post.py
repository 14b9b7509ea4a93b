"""Days and commands for one fight by post: four players and a GM against six monsters, on the real engine.

The model. Everyone looks in at random (Poisson) times, twice a day on average, and at each look does all that they
can. Players attack by the default tactics, and negate any blow of 3 or more. Each setting plays the same seeds.

- The baseline has strict initiative. Every turn, a monster's too, is one command and then a next-turn command, and
  after a hit that could be negated the fight waits for that player's answer, which is a command.
- In Gritbot a turn is one tap, all the monsters that are up are one, and a Negate is one tap at the player's next
  look. With queueing, a player who is not up queues an attack, which is one command whether or not it lapses.
  Deadlines are off, so no turn is ever saved by skipping it.

Grot and Grime is played because it has reactions. Its book goes by sides, so for the book's-order row the same
fight is also played in Gritty Fantasy, which has initiative and no reaction to wait for.
"""

import random
from contextlib import suppress
from dataclasses import dataclass
from statistics import median

from msgspec.structs import replace

from benchmarks.report import table
from engine import games, queries
from engine.fight import tactics, turn_loop
from engine.model import commands as c
from engine.refusal import Refusal
from tests.table import GM, Table

FIGHTS = 300
LOOKS_A_DAY = 2
CAST = {
    "grot": ("warrior, heavy", "hp 6, attack +1, damage 1d6"),
    "gritty": ("14 14 12 10 10 10, hp 14", "hp 7, ac 11, attack +2, damage 1d4"),
}


@dataclass(frozen=True)
class Setting:
    name: str
    order: str = "book"
    baseline: bool = False
    everything: bool = False


SETTINGS = [
    Setting("Baseline tracker", baseline=True),
    Setting("Book's order"),
    Setting("`sides`", "sides"),
    Setting("`sides`, queued turns and autopilot", "sides", everything=True),
]


class Fight:
    def __init__(self, game: str, setting: Setting, seed: int) -> None:
        self.setting, self.rng, self.commands = setting, random.Random(seed), 0
        self.table = table = Table(game, seed=seed)
        for name in ("Ash", "Bryn", "Cole", "Dara"):
            table.create(name, CAST[game][0])
        table.start(order=setting.order, autopilot=setting.everything).add(
            "Wolf", CAST[game][1], count=6
        ).begin()
        if setting.baseline and not table.game.turns.order:
            self.deal_initiative()

    def deal_initiative(self) -> None:
        fight = self.table.fight
        seats = {
            who: replace(seat, place=self.rng.random(), last_round=0) for who, seat in fight.seats.items()
        }
        self.table.state = replace(
            self.table.state, fight=replace(fight, seats=seats, waiting=(), up=(), cursor=-1)
        )
        self.table.run(c.Proceed())

    def do(self, command: c.Command, cost: int = 1) -> None:
        self.table.run(command)
        self.commands += cost

    def attack(self, who: int, member: int) -> c.Attack:
        return c.Attack(who=who, target=tactics.choose_target(self.table.scene, who), member=member)

    def over(self) -> bool:
        return len(turn_loop.standing_sides(self.table.scene)) < 2

    def questions(self, member: int = 0) -> list[tuple[int, int, int]]:
        """Each open Negate: whose, which offer, and how big the blow."""
        scene = self.table.scene
        return [
            (who, offer.id, next(entry.amount for entry in scene[who].ledger if entry.id == offer.entry))
            for who in scene.seats
            if scene[who].owner and member in (0, scene[who].owner)
            for offer in queries.open_offers(scene, who)
            if offer.entry
        ]

    def look_in(self, member: int, answered: set[int]) -> None:
        for who, offer, amount in self.questions(member):
            if offer not in answered:
                answered.add(offer)
                self.commands += self.setting.baseline and amount < 3
                with suppress(Refusal):
                    if amount >= 3:
                        self.do(c.Take(who=who, offer=offer, member=member))
        while not self.over():
            fight = self.table.fight
            mine = [who for who in fight.up if (fight.seats[who].controller or GM) == member]
            if not mine or (self.setting.baseline and any(q[1] not in answered for q in self.questions())):
                break
            if member == GM and not self.setting.baseline:
                self.do(c.PlayMonsters(member=GM))
            else:
                self.do(self.attack(mine[0], member), 1 + self.setting.baseline)
        for who, seat in (
            self.table.fight.seats.items() if self.setting.everything and not self.over() else ()
        ):
            if seat.controller == member and not seat.queued and not self.table.scene.down(who):
                self.do(c.Queue(who=who, move=self.attack(who, member), member=member))

    def play(self) -> tuple[float, int]:
        members, day, answered = [1, 2, 3, 4, GM], 0.0, set[int]()
        while not self.over():
            day += self.rng.expovariate(LOOKS_A_DAY * len(members))
            self.look_in(self.rng.choice(members), answered)
        return day, self.commands


def rows(game: str) -> list[list[str]]:
    medians = []
    for setting in SETTINGS:
        days, commands = zip(*(Fight(game, setting, seed).play() for seed in range(FIGHTS)), strict=True)
        medians.append((setting.name, median(days), median(commands)))
    _, slow, many = medians[0]
    return [
        [name, f"{days:.1f} ({days / slow:.0%})", f"{count:.0f} ({count / many:.0%})"]
        for name, days, count in medians
    ]


if __name__ == "__main__":
    for game in CAST:
        table([games.TITLES[game], "Median days", "Median commands"], rows(game))
