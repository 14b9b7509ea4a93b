"""Harm and healing, and the choices that can amend them."""
