"""News for the demo's club."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from leagues.models import Club, Member

POSTS = (  # days ago, headline, text, and whether visitors may read it
    (33, "Newcomers are welcome", "Come at seven, and we will teach you before the draw.", True),
    (11, "A brown scarf was left behind", "It is behind the bar. Ask for Maureen.", False),
    (
        2,
        "Supper after the final",
        "The kitchen will stay open for us: pie or a bean stew.\n\n"
        "Tell an organiser which you would like by the night before.",
        False,
    ),
)


def add_news(club: Club, rng: Random) -> None:
    organisers = list(club.members.filter(active=True).exclude(role=Member.Role.MEMBER))
    for days, title, body, public in POSTS:
        at = timezone.now() - timedelta(days=days, minutes=rng.randrange(300))
        author = rng.choice(organisers)
        club.posts.create(title=title, body=body, public=public, author=author, posted_at=at)
