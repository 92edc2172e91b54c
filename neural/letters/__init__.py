"""Closing letters from an encounter's fields."""
