"""Subs on pages that are about something else. Each tag checks who is looking."""

from decimal import Decimal
from typing import Any

from django import template

from leagues.models import Fee, Member, Night
from leagues.nights.views.nights import CheckInRow
from leagues.subs.services import accounts, ticks
from leagues.subs.services.money import written

register = template.Library()


@register.filter
def money(amount: Decimal, fee: Fee) -> str:
    return written(amount, fee.currency)


@register.simple_tag(takes_context=True)
def ticks_at(context: Any, night: Night, member: Member | None = None) -> dict[int, ticks.Tick]:
    fee = accounts.fee_of(night.season) if context["organiser"] else None
    return ticks.ticks_at(fee, night, member) if fee else {}


@register.filter
def tick_for(found: dict[int, ticks.Tick], row: CheckInRow) -> ticks.Tick | None:
    """Only once they are here, or have been ticked."""
    tick = found.get(row.member.pk)
    return tick if tick and (tick.payment or row.way in accounts.PRESENT) else None


@register.inclusion_tag("leagues/subs/panel.html", takes_context=True)
def subs_of(context: Any, member: Member) -> dict[str, Any]:
    """A panel of what they owe in each season. Nothing, unless for an organiser or themselves."""
    may_see = context["organiser"] or context["me"] == member
    return {
        "accounts": accounts.accounts_by_season(member) if may_see else [],
        "member": member,
        "club": context["club"],
        "organiser": context["organiser"],
    }


@register.simple_tag(takes_context=True)
def my_account(context: Any) -> accounts.Account | None:
    """The reader's, in the season on the page."""
    me, season = context["me"], context.get("season")
    fee = accounts.fee_of(season) if me and season else None
    return accounts.account_of(fee, me) if fee else None
