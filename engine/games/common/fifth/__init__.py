"""Helpers for the games that descend from 5e. Each takes the game's `Rules` first, and none knows a game."""
