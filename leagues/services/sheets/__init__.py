"""Importing a sheet into a club or a season, and exporting a season’s results."""
