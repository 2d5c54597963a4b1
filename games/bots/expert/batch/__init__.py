"""Thousands of rounds at once, in arrays: the engine is too slow to train on.

Each module repeats a part of the engine or of a bot, for the standard rules only.
`tests/games/bots/test_batch.py` holds them to the originals, move for move.
"""
