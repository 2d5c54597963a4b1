"""The only writers of clubs, seasons and nights."""
