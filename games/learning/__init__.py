"""Learn: the coached game, the ladder, puzzles, one's own mistakes, the daily deal, the guide."""
