"""How large a club's things may be. Forms, services, models and imports all read these."""

MAX_MEMBERS = 2000
MAX_IN_GROUP = 50
MAX_GROUPS_RUN = 20  # by one person
MAX_NIGHTS = 400  # in a season
MAX_GAMES = 12  # in a night
MAX_COUNTED = 4000  # games, for the best that count or the least to qualify
MAX_DIVISIONS = 12
MAX_TEAMS = 1000  # in a season
MAX_IN_TEAM = 100
MAX_HONOURS = 1000  # typed in, in a club
MAX_POINTS = 999_999  # for one night of a grid, or one adjustment
KEPT_DAYS = 30  # for which a step can be undone, and a deleted season or club restored

# In characters.
MAX_NAME = 80
MAX_REASON = 200
MAX_ABOUT = 1000
MAX_MESSAGE = 200  # with a request to join
MAX_VENUE = 120
