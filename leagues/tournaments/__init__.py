"""Online tournaments, which run themselves."""
