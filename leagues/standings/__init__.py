"""Results, the standings that they add up to, and corrections."""
