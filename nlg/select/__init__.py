"""What to say: a spine of focus events, what lies near it, and the landmarks of a history."""

from nlg.select.landmarks import latest_complaints, main_diagnoses
from nlg.select.ranking import salience
from nlg.select.spine import Selection, select

__all__ = ["Selection", "latest_complaints", "main_diagnoses", "salience", "select"]
