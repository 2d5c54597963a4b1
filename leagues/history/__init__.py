"""What was done in a club, and undoing it."""
