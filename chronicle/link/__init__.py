"""Statements into a Chronicle: merging, courses, inferred links and conflicts."""

from chronicle.link.linking import link
from chronicle.link.retractions import retraction_keys

__all__ = ["link", "retraction_keys"]
