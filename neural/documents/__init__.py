"""Long documents, chunk by chunk."""
