"""Posting, editing and removing news, and telling the members."""

from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.text import Truncator

from accounts import inbox
from accounts.inbox import Told
from accounts.models import Notice
from accounts.silence import check_may_speak
from core import limits
from core.refusal import Refusal
from leagues.clubs.services.clubs import changing_club
from leagues.journal import recorded
from leagues.models import Kind, Member, Post

AGAIN = timedelta(hours=1)  # the same words sooner than this are a slip
IN_A_NOTICE = 200  # characters of the text


def post(author: Member, title: str, body: str = "", *, public: bool = False) -> Post:
    """Members are told now and never again, whatever is edited or undone."""
    check_may_speak(author.user_id)
    limits.NEWS_POSTS.count(author.club_id)
    with changing_club(author.club_id) as club:
        if club.posts.filter(title=title, body=body, posted_at__gt=timezone.now() - AGAIN).exists():
            raise Refusal("That is in the news already.", "posted_already")
        with recorded(Kind.POSTED, club, [club.posts.filter(title=title)], shows=["club_news"]):
            made = club.posts.create(author=author, title=title, body=body, public=public)
        others = club.members.filter(active=True, user__is_active=True).exclude(pk=author.pk)
        people = list(others.values_list("user", flat=True))
        inbox.tell(POSTED, people, str(made.pk), sender=author.user_id)
        return made


def edit(post: Post, changes: dict[str, Any]) -> None:
    rows = Post.objects.filter(pk=post.pk)
    reworded = {"edited_at": timezone.now()} if changes.keys() - {"public"} else {}
    with (
        changing_club(post.club_id) as club,
        recorded(Kind.POST_EDITED, club, [rows], shows=["club_news"]),
    ):
        rows.update(**changes, **reworded)


def remove(post: Post) -> None:
    rows = Post.objects.filter(pk=post.pk)
    with (
        changing_club(post.club_id) as club,
        recorded(Kind.POST_REMOVED, club, [rows], shows=["club_news"]),
    ):
        rows.delete()


def _describe(notice: Notice) -> Told | None:
    theirs = Member.objects.filter(user=notice.user_id, active=True, club__deleted_at=None)
    posts = Post.objects.filter(pk=int(notice.key), club__in=theirs.values("club"))
    if (post := posts.select_related("club").first()) is None:
        return None
    opening = Truncator(" ".join(post.body.split())).chars(IN_A_NOTICE)
    return Told(f"{post.club}: {post.title}", post.get_absolute_url(), opening)


POSTED = inbox.kind("club_news", "A post in a club’s news", _describe, lasts=timedelta(days=1))
