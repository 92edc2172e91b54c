"""The server: HTTP API, viewer, embedding, SMART App Launch and CDS Hooks."""
