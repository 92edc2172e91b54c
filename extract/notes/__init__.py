"""Free text into statements."""
