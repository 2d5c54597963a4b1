"""Play now: a queue that seats those who are waiting at rated tables."""
