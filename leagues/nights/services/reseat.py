"""Changes to a draw, published or not. Each returns sentences for the organiser to pass on.

`games` are the numbers of the games to change. Without it, a change to one seat touches that game
alone, and someone's coming or going touches every table that has yet to start. A table that has
started changes only in a game that is named, and then its lives, entries and result follow.
"""

from collections.abc import Collection, Iterable

from django.utils.text import get_text_list

from core.refusal import Refusal
from leagues.formats.services.next_round import may_sit
from leagues.models import Kind, Member, Night, Table
from leagues.nights.services import check_in, online
from leagues.nights.services.check_in import Way, mark, need_account
from leagues.nights.services.draws import seating_step
from leagues.nights.services.seating_plan import SeatingPlan, plans_of
from leagues.nights.services.short_tables import mends_for
from leagues.nights.services.spare_seats import find_seat
from leagues.standings.services.one_table import check_once

Games = Collection[int] | None


def swap(
    night: Night,
    version: int,
    game: int,
    one: Member,
    other: Member,
    games: Games = None,
    by: Member | None = None,
) -> str:
    step = seating_step(Kind.SWAPPED, night, version, one, other, even_closed=True)
    with step as (current, facts):
        plans, news = _plans(current, [game] if games is None else games), []
        for plan in plans.values():
            here, there = _table_of(plan, one), _table_of(plan, other)
            if here == there:
                if here in plan.started:
                    raise Refusal(f"{here} has started, and both are at it.", "table_started")
                players = plan.players[here]
                i, j = players.index(one), players.index(other)
                players[i], players[j] = other, one
            else:
                news += plan.replace(here, one, other, by) + plan.replace(there, other, one, by)
            plan.save()
            check_once(here, [one, other])
        facts["games"] = list(plans)
    names = f"{_name(current, one)} and {_name(current, other)}"
    return " ".join([f"{names} have swapped seats in {games_in_words(plans)}.", *news])


def move(
    night: Night,
    version: int,
    member: Member,
    to: Table,
    games: Games = None,
    by: Member | None = None,
) -> str:
    """In other games, to the table with the same number."""
    step = seating_step(Kind.MOVED, night, version, member, even_closed=games is not None)
    with step as (current, facts):
        plans, news = _plans(current, [to.game_number] if games is None else games), []
        for plan in plans.values():
            table, target = _table_of(plan, member), plan.numbered(to.number)
            if target is None:
                raise Refusal(f"That game has no table {to.number}.", "no_tables")
            if games is None:
                plan.need_open(table)
                plan.need_open(target)
            check_move(plan, member, table, target)
            news.append(f"{_name(current, member)} is now at {target.in_a_sentence}.")
            news += plan.replace(table, member, None, by) + plan.add(target, member)
            plan.save()
        facts["games"] = list(plans)
    return " ".join(news)


def check_move(plan: SeatingPlan, member: Member, table: Table, to: Table) -> None:
    if table == to:
        raise Refusal(f"{_name(to.night, member)} is at that table already.", "already_seated")
    if len(plan.players[table]) == 2 and not (table.result and table.result.void):
        raise Refusal(
            f"That would leave someone alone at {table.in_a_sentence}. Swap instead.", "left_alone"
        )


def switch(night: Night, version: int, table: Table) -> str:
    """From the room to online, or back."""
    with seating_step(Kind.SWITCHED, night, version) as (current, facts):
        (plan,) = _plans(current, [table.game_number]).values()
        plan.need_open(table)
        table.refresh_from_db()
        if table.game_id:
            online.drop_game(table)
        table.online = not table.online
        table.save(update_fields=["online"])
        if table.online:
            for member in plan.players[table]:
                need_account(member)
            if table.published:
                online.sync_game(table)
        facts["games"] = [table.game_number]
    return f"{table} now plays online." if table.online else f"{table} now plays in the room."


def arrive(night: Night, version: int, member: Member, way: str, games: Games = None) -> str:
    """Seat a late arrival in each game that still has room. Otherwise they wait."""
    with seating_step(Kind.SEATED, night, version, member) as (current, facts):
        if current.final:
            raise Refusal(
                "Only finalists play in a final. Make a substitution instead.", "finalists_only"
            )
        mark(current, member, way)
        name, plans, news = _name(current, member), _plans(current, games), []
        if plans and (due := may_sit(current, max(plans))) is not None and member.pk not in due:
            raise Refusal(
                f"{name} is not in this round of the cup. Make a substitution instead.",
                "not_in_the_cup",
            )
        full: list[int] = []
        for game, plan in plans.items():
            if takes_arrival(current, game, plan, member):
                placed = _seat_with_those_waiting(current, game, plan, member, way)
                (facts["games"] if placed else full).append(game)
                news += placed
                plan.save()
        if games is not None:
            facts["sits_out"] = _passed_over(current, member, games)
    if news:
        no_room = [f"No table can take them in {games_in_words(full)}."] if full else []
        return " ".join(news + no_room)
    seats = [table.in_a_sentence for plan in plans.values() if (table := plan.table_of(member))]
    if seats and not full:
        return f"{name} already has a seat at {get_text_list(list(seats), 'and')}."
    call = " To seat them in the room by video call, check them in as Room." * (way == Way.ONLINE)
    when = f"in {games_in_words(full)}" if seats else "now"
    return (
        f"{name} is checked in, but no table can take them {when}. They can play in the next "
        f"game, or with the next person to arrive.{call}"
    )


def takes_arrival(night: Night, game: int, plan: SeatingPlan, member: Member) -> bool:
    """A game with no table left to start is over, as far as a newcomer is concerned."""
    last = game >= night.games and not night.season.in_rounds
    return not plan.table_of(member) and bool(plan.open_tables or last)


def leave(night: Night, version: int, member: Member, games: Games = None) -> str:
    """Their tables play on one short. Only someone left alone is moved."""
    with seating_step(Kind.LEFT, night, version, member) as (current, facts):
        mark(current, member, Way.ABSENT)
        facts["gone"], news = member.pk, []
        for game, plan in plans_of(current).items():
            if (games is None or game in games) and (table := plan.open_table_of(member)):
                news += _unseat(current, plan, table, member, None)
                facts["games"].append(game)
    taken = f", and is taken out of {games_in_words(facts['games'])}" if facts["games"] else ""
    return " ".join([f"{_name(current, member)} has left{taken}.", *news, *_kept(current, member)])


def take_out(
    night: Night, version: int, member: Member, games: Collection[int], by: Member | None = None
) -> str:
    """They sit these games out, and stay checked in."""
    with seating_step(Kind.UNSEATED, night, version, member, even_closed=True) as (current, facts):
        plans, news = _plans(current, games), []
        for plan in plans.values():
            news += _unseat(current, plan, _table_of(plan, member), member, by)
        facts |= {"games": list(plans), "sits_out": [[member.pk, game] for game in plans]}
    taken = f"{_name(current, member)} is taken out of {games_in_words(plans)}."
    return " ".join([taken, *news, *_kept(current, member)])


def change_way(night: Night, version: int, member: Member, games: Games = None) -> str:
    """Reseat someone who has been checked in the other way since the draw."""
    with seating_step(Kind.RESEATED, night, version, member) as (current, facts):
        if current.final:
            raise Refusal("Finalists share a table. Switch the whole of it.", "finalists_only")
        name, news = _name(current, member), []
        here = current.attendance.filter(member=member, checked_in__in=check_in.PRESENT)
        way = here.values_list("checked_in", flat=True).first()
        for game, plan in _plans(current, games).items():
            table = plan.open_table_of(member)
            if way and table and table.online != (way == Way.ONLINE):
                news += _unseat(current, plan, table, member, None)
                placed = _seat_with_those_waiting(current, game, plan, member, way)
                news += placed or [f"{name} is waiting for a seat in game {game}."]
                plan.save()
                facts["games"].append(game)
        if not news:
            raise Refusal(f"{name} is seated as they are checked in.", "stale")
    return " ".join(news)


def mend(night: Night, version: int, table: Table) -> str:
    """Do what is proposed for a table of two."""
    with seating_step(Kind.MENDED, night, version) as (current, facts):
        (plan,) = _plans(current, [table.game_number]).values()
        chosen = next((each for each in mends_for(current, plan) if each.table == table), None)
        if chosen is None:
            raise Refusal(f"There is no longer a move to make for {table.in_a_sentence}.", "stale")
        for member, to in chosen.moves:
            if origin := plan.table_of(member):
                plan.players[origin].remove(member)
            plan.players[to].append(member)
        plan.save()
        facts["games"] = [table.game_number]
    return f"Moved {chosen.words}."


def substitute(
    night: Night,
    version: int,
    leaver: Member,
    stand_in: Member,
    games: Games = None,
    by: Member | None = None,
) -> str:
    """The substitute takes the leaver's chairs, and scores for themselves.

    Someone who keeps a seat in a later game has not left.
    """
    named = games is not None
    step = seating_step(Kind.SUBSTITUTED, night, version, leaver, stand_in, even_closed=named)
    with step as (current, facts):
        old, new, taken, news = _name(current, leaver), _name(current, stand_in), [], []
        for plan in _plans(current, games).values():
            if table := plan.table_of(leaver) if named else plan.open_table_of(leaver):
                if seat := plan.table_of(stand_in):
                    raise Refusal(
                        f"{new} already has a seat at {seat.in_a_sentence}.", "already_seated"
                    )
                news += plan.replace(table, leaver, stand_in, by)
                plan.save()
                check_once(table, [stand_in])
                taken.append(table)
        if not taken:
            raise Refusal(f"{old} has no seat at a table that has yet to start.", "no_seat")
        facts["games"] = played = [table.game_number for table in taken]
        facts["sits_out"] = _passed_over(current, stand_in, played, before=played[-1])
        if leaver.chairs.filter(table__night=current, table__game_number__gt=played[-1]).exists():
            facts["sits_out"] += [[leaver.pk, game] for game in played]
        else:
            mark(current, leaver, Way.ABSENT)
            facts["gone"] = leaver.pk
        if not current.attendance.filter(member=stand_in, checked_in__in=check_in.PRESENT).exists():
            is_online = taken[0].online and stand_in.user_id
            mark(current, stand_in, Way.ONLINE if is_online else Way.ROOM)
    done = (
        f"{new} plays instead of {old} in {games_in_words(played)}, and keeps the points they win."
    )
    return " ".join([done, *news, *_kept(current, leaver)])


def games_in_words(numbers: Iterable[int]) -> str:
    words = [str(each) for each in numbers]
    if len(words) == 1:
        return f"game {words[0]}"
    return f"games {get_text_list(list(words), 'and')}" if words else "no game"


def _unseat(
    night: Night, plan: SeatingPlan, table: Table, member: Member, by: Member | None
) -> list[str]:
    news = plan.replace(table, member, None, by)
    if len(plan.players[table]) == 1 and table not in plan.started:
        alone = plan.players[table].pop()
        news += find_seat(night, plan, alone, table.online, []) or [
            f"{_name(night, alone)} is waiting for a seat in game {table.game_number}."
        ]
    plan.save()
    return news


def _seat_with_those_waiting(
    night: Night, game: int, plan: SeatingPlan, member: Member, way: str
) -> list[str]:
    alike = (row.member for row in check_in.waiting(night, game) if row.checked_in == way)
    others = [each for each in alike if each != member]
    return find_seat(night, plan, member, way == Way.ONLINE, others)


def _passed_over(
    night: Night, member: Member, games: Collection[int], before: int | None = None
) -> list[list[int]]:
    drawn = night.tables.order_by().values_list("game_number", flat=True).distinct()
    return [
        [member.pk, game] for game in drawn if game not in games and game < (before or game + 1)
    ]


def _kept(night: Night, member: Member) -> list[str]:
    seats = night.tables.filter(chairs__member=member, result=None)
    if games := list(seats.values_list("game_number", flat=True)):
        return [f"{_name(night, member)} is still seated in {games_in_words(games)}."]
    return []


def _plans(night: Night, games: Games) -> dict[int, SeatingPlan]:
    if games is None:
        return plans_of(night)
    if not games:
        raise Refusal("Tick at least one game.", "no_games")
    plans = plans_of(night, next(iter(games)) if len(games) == 1 else None)
    if not plans.keys() >= set(games):
        raise Refusal("That game has no tables.", "no_tables")
    return {game: plan for game, plan in plans.items() if game in games}


def _table_of(plan: SeatingPlan, member: Member) -> Table:
    if table := plan.table_of(member):
        return table
    raise Refusal(f"{member.club.label(member)} has no seat in that game.", "no_seat")


def _name(night: Night, member: Member) -> str:
    return night.season.club.label(member)
