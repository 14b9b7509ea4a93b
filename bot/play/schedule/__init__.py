"""Waiting for people: reminders, deadlines and absence."""
