"""The only writers of games: every change is one transaction on a locked table."""
