"""Positions from bots' games that have one clearly best move."""
