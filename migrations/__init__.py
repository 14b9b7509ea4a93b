"""Alembic migrations for a guild's file. Revisions are numbered, and each file starts with its number."""
