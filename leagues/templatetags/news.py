"""News on pages that are about something else."""

from typing import Any

from django import template

from leagues.models import Night, Post
from leagues.news.services import feed
from leagues.news.services.reports import Report, Reporter, with_results
from leagues.standings.services.night_summary import Summary

register = template.Library()


@register.inclusion_tag("leagues/news/latest.html", takes_context=True)
def latest_news(context: Any) -> dict[str, Any]:
    club, keys = context["club"], feed.latest_keys(context["club"], context["me"])
    items = feed.items(club, keys, context.get("progress"))
    return {"club": club, "organiser": context["organiser"], "items": items}


@register.simple_tag
def report_of(summary: Summary) -> Report | None:
    if not with_results(Night.objects.filter(pk=summary.night.pk)).exists():
        return None
    return Reporter(summary.progress).report(summary.night, summary)


@register.filter
def for_chat(report: Report, link: str) -> str:
    return report.for_chat(link)


@register.filter
def writer(post: Post) -> str:
    return post.club.labels_by_id[post.writer_id] if post.writer_id else ""
