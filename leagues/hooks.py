"""Where the live layer joins in without the services importing it."""

from django.dispatch import Signal

# After the commit of any change to a season, its nights or its results. Arguments: season_id.
season_changed = Signal()
