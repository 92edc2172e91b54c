"""A Chronicle into a report: select, plan, realise, render."""
