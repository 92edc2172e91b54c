"""Whole reports: longitudinal, from one perspective, or as the user defines them."""

from nlg.reports.explanation import explain
from nlg.reports.framing import frame, provenance
from nlg.reports.present import current_drugs, present_state
from nlg.reports.views import report

__all__ = ["current_drugs", "explain", "frame", "present_state", "provenance", "report"]
