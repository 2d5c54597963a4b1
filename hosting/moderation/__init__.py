"""Reports from players, and what staff do about them."""
