"""Dice notation: parsing, rolling and odds."""

from engine.dice.notation import Request, Roll
from engine.dice.parser import Names, NeedsNames, parse, parse_for_odds, parse_one
from engine.dice.rolling import Result, Thrown, roll, roll_all
from engine.dice.sources import Dice, NoSuchFace, ScriptedDice, SeededDice, SystemDice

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
