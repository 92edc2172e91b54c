"""Local summarisers whose every sentence is checked against its source."""
