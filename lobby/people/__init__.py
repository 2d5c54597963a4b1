"""Finding people, inviting them by name, and blocking them."""
