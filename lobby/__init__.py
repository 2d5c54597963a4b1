"""The home page: your games, open tables and games to watch."""
