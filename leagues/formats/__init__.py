"""The cup and the Swiss: seasons with another way to seat their next game."""
