"""Gritbot: a Discord bot for gritty tabletop games."""
