"""The game in plain English, from what a viewer may know."""
