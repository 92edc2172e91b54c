"""How to say it: selected events become paragraphs of rhetorical trees."""
