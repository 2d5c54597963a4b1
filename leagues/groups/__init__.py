"""Groups: a family or friends with one link to their table, and a scoreboard."""
