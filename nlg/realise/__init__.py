"""Saying it: plans become sentences, by the English and the clinical grammar."""
