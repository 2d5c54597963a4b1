"""A season: its settings, schedule, reminders and final."""
