"""The sheet: a report as HTML with its timeline and sources, shared by the viewer and the one-file report."""
