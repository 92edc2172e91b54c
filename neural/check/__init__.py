"""Whether the source bears a generated sentence out."""
