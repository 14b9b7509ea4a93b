"""Dice notation: parsing, rolling and odds."""

from gritbot.engine.dice.notation import Request, Roll
from gritbot.engine.dice.parser import Names, NeedsNames, parse, parse_for_odds, parse_one
from gritbot.engine.dice.rolling import Result, Thrown, roll, roll_all
from gritbot.engine.dice.sources import Dice, NoSuchFace, ScriptedDice, SeededDice, SystemDice

__all__ = [
    "Dice",
    "Names",
    "NeedsNames",
    "NoSuchFace",
    "Request",
    "Result",
    "Roll",
    "ScriptedDice",
    "SeededDice",
    "SystemDice",
    "Thrown",
    "parse",
    "parse_for_odds",
    "parse_one",
    "roll",
    "roll_all",
]
