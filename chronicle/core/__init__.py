"""Values that every step shares: dates, statements, events, the graph and reports."""
