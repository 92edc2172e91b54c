"""How letters and reports put things: headings, status cues and phrases."""
