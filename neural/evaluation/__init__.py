"""Scores for drafts, by machine and by clinicians."""
