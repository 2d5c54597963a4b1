"""A tournament runs itself: the clock's tick sees that it is due, and a job takes its next step.

    coming -> break -> seating -> playing -> break ... -> finished

Each step is a short transaction that reads the state under the lock, so it can be repeated, raced
by another worker or cut short by a kill.
"""

import secrets
from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from core import jobs
from core.refusal import Refusal
from games.models import Game, Seat
from games.services import events
from leagues.formats.services import cups, progress
from leagues.models import Attendance, Chair, Night, Placing, Result, Season, Table
from leagues.models.tournament import Tournament, Trophy
from leagues.nights.services import draws
from leagues.standings.services import lineup, results
from leagues.tournaments.services import entries, notices, scheduling
from leagues.tournaments.services.change import changing_tournament, whole

State, Way = Tournament.State, Attendance.Way
FEWEST = 3  # to start
THROUGH = 2  # from each table of a knock-out
PODIUM = 3
SEEN_WITHIN = timedelta(minutes=5)  # to count as present
WAITS_FOR_MORE = timedelta(minutes=5)
LOOK_AGAIN = timedelta(seconds=10)
# A deadline served this late fell while the site was down, so people get time to come back.
OVERDUE, TO_COME_BACK = timedelta(seconds=45), timedelta(minutes=1)
MOST_A_TICK = 20

rng = secrets.SystemRandom()


def on_tick(**_: Any) -> None:
    """A job that died with its worker is simply asked for again here."""
    unfinished = Table.objects.filter(night=OuterRef("night"), published=True, result=None)
    round_over = Q(state__in=Tournament.IN_A_ROUND) & ~Exists(unfinished)
    live = Tournament.objects.filter(state__in=[State.COMING, *Tournament.UNDER_WAY])
    due = live.filter(Q(due_at__lte=timezone.now()) | round_over).order_by("due_at")
    for pk in due.values_list("pk", flat=True)[:MOST_A_TICK]:
        jobs.enqueue(advance, key=str(pk), tournament_id=pk)


@jobs.task(urgent=True, tries=2)
def advance(tournament_id: int) -> None:
    tournament = whole().get(pk=tournament_id)
    for step in (_start, _draw, _seat, _call_time, _end_round):
        if step(tournament):
            tournament = whole().get(pk=tournament_id)


def _is_due(tournament: Tournament, state: str) -> bool:
    due_at = tournament.due_at
    return tournament.state == state and due_at is not None and due_at <= timezone.now()


def _put_off_after_outage(tournament: Tournament) -> bool:
    assert tournament.due_at is not None
    if late := timezone.now() - tournament.due_at > OVERDUE:
        tournament.due_at = timezone.now() + TO_COME_BACK
    return late


def _start(tournament: Tournament) -> bool:
    """Remind its entrants, or start it, or give it up."""
    if not _is_due(tournament, State.COMING):
        return False
    with changing_tournament(tournament) as current:
        if not _is_due(current, State.COMING):
            return True
        to_go = current.night.starts_at - timezone.now()
        if to_go > timedelta():
            notices.tell(notices.SOON if to_go > notices.LAST_CALL else notices.STARTING, current)
            current.due_at = scheduling.next_call(current)
        elif not _put_off_after_outage(current):
            _start_with_those_present(current, waited=-to_go)
    return True


def _start_with_those_present(tournament: Tournament, waited: timedelta) -> None:
    seen = Q(member__user__presence__seen_at__gt=timezone.now() - SEEN_WITHIN)
    present = list(entries.entrants(tournament).filter(seen).values_list("pk", flat=True))
    if len(present) >= FEWEST:
        if tournament.is_cup:
            seeding = Season.Seeding.RATING if tournament.rated else Season.Seeding.LOT
            cups.set_up(tournament.season, through=THROUGH, seeding=seeding)
        tournament.night.attendance.filter(pk__in=present).update(checked_in=Way.ONLINE)
        _drop(tournament, tournament.night.attendance.exclude(pk__in=present))
        tournament.state, tournament.due_at = State.BREAK, timezone.now()
    elif waited < WAITS_FOR_MORE:
        tournament.due_at = timezone.now() + LOOK_AGAIN
    else:
        notices.tell(notices.TOO_FEW, tournament)
        _close(tournament, State.TOO_FEW, again=bool(present))


def _drop(tournament: Tournament, rows: QuerySet[Attendance]) -> None:
    rows = rows.exclude(checked_in=Way.ABSENT)
    notices.tell(notices.MISSED, tournament, list(rows.values_list("member__user", flat=True)))
    rows.update(checked_in=Way.ABSENT)


def _draw(tournament: Tournament) -> bool:
    """The search runs outside the lock. The night's version lets only one worker's draw stand."""
    if not _is_due(tournament, State.BREAK):
        return False
    with changing_tournament(tournament) as current:
        if not _is_due(current, State.BREAK):
            return True
        night = current.night
        night.season = current.season
        gone = night.attendance.exclude(member__user__is_active=True)
        drafted = night.tables.filter(published=False).exists()
        if gone.exclude(checked_in=Way.ABSENT).update(checked_in=Way.ABSENT) and drafted:
            draws.discard(night, night.version)  # it may seat one of them
            return False
        if not drafted and _is_over(current):
            finish(current)
            return True
    try:
        if not drafted:
            draws.draw_night(night, night.version, 1, rng)
        _publish(current)
    except Refusal as refusal:  # overtaken since the lock, so the next tick looks afresh
        if refusal.code not in ("stale", "round_unfinished", "too_few_players", "no_account"):
            raise
    return True


def _publish(tournament: Tournament) -> None:
    with changing_tournament(tournament) as current:
        if current.state != State.BREAK or current.round != tournament.round:
            return
        current.state, current.round = State.SEATING, current.round + 1
        current.drawn_at = timezone.now()
        current.due_at = current.seated_by
        current.save()  # its games take their deadlines from the stored row
        draws.publish(current.night, current.night.version)
        games = _tables(current).values_list("game", flat=True)
        jobs.enqueue(notices.call_to_tables, game_ids=list(games))


def _tables(tournament: Tournament) -> QuerySet[Table]:
    return tournament.night.tables.filter(game_number=tournament.round, published=True)


def _seat(tournament: Tournament) -> bool:
    """Start each table that still waits, with whoever has come."""
    if not _is_due(tournament, State.SEATING):
        return False
    with changing_tournament(tournament) as current:
        if not _is_due(current, State.SEATING) or _put_off_after_outage(current):
            return True
        waiting = list(_tables(current).filter(result=None, game__started_at=None))
    for table in waiting:
        with changing_tournament(current):
            _start_table(Table.objects.get(pk=table.pk))
    with changing_tournament(current) as latest:
        if latest.state == State.SEATING and latest.round == current.round:
            _drop_no_shows(latest)
            # After an outage the tables that have only now begun get their whole time.
            assert latest.due_at is not None
            latest.drawn_at = latest.due_at - timedelta(seconds=latest.seating_seconds)
            latest.state, latest.due_at = State.PLAYING, latest.time_called_at
    return True


def _start_table(table: Table) -> None:
    """One player alone has won it, and with nobody it is void."""
    if table.result_id or not table.game_id:
        return
    if (alone := events.start_or_close(table.game_id)) is not None:
        came = table.chairs.filter(member__user__in=alone).values_list("member", flat=True)
        lines: lineup.Lines = dict.fromkeys(came, (1, None))
        results.stand(lineup.add_version(table, lines, source=Result.Source.TIME))


def _drop_no_shows(tournament: Tournament) -> None:
    tables = _tables(tournament)
    dealt = Seat.objects.filter(game__league_table__in=tables, game__started_at__isnull=False)
    placed = Placing.objects.filter(result__stands_at__in=tables)
    missed = (
        Chair.objects.filter(table__in=tables)
        .exclude(member__user__in=dealt.exclude(user=None).values("user"))
        .exclude(member__in=placed.values("member"))
    )
    _drop(tournament, tournament.night.attendance.filter(member__in=missed.values("member")))


def _call_time(tournament: Tournament) -> bool:
    if _is_due(tournament, State.PLAYING):
        slow = _tables(tournament).filter(result=None, game__status=Game.Status.PLAYING)
        for game_id in slow.values_list("game", flat=True):
            events.call_time(game_id)
    return False


def _end_round(tournament: Tournament) -> bool:
    if tournament.state not in Tournament.IN_A_ROUND or _tables(tournament).filter(result=None):
        return False
    with changing_tournament(tournament) as current:
        if current.state not in Tournament.IN_A_ROUND or _tables(current).filter(result=None):
            return True
        if current.state == State.SEATING:
            _drop_no_shows(current)
        if not current.is_cup:
            _drop_those_who_left(current)
        if _was_the_last(current):
            finish(current)
        else:
            current.state = State.BREAK
            current.due_at = timezone.now() + timedelta(seconds=current.break_seconds)
    return True


def _drop_those_who_left(tournament: Tournament) -> None:
    """The stand-in finished their game, and the next table should not wait for them."""
    seats = Seat.objects.filter(game__league_table__in=_tables(tournament), away=True)
    seen = Q(member__user__presence__seen_at__gt=timezone.now() - TO_COME_BACK)
    rows = tournament.night.attendance.filter(member__user__in=seats.values("user"))
    _drop(tournament, rows.exclude(seen))


def _was_the_last(tournament: Tournament) -> bool:
    """A Swiss that is short of players keeps its break, in which some may come back."""
    if tournament.is_cup:
        return progress.is_over(tournament.season)
    return tournament.round >= tournament.rounds


def _is_over(tournament: Tournament) -> bool:
    return len(progress.still_in(tournament.season)) < 2


def finish(tournament: Tournament) -> None:
    played = tournament.night.tables.filter(game__status=Game.Status.FINISHED).exists()
    if played:
        award_trophies(tournament)
    else:
        notices.tell(notices.TOO_FEW, tournament)
    came = Placing.objects.filter(result__table__night=tournament.night_id).exists()
    _close(tournament, State.FINISHED if played else State.TOO_FEW, again=came)


def podium(tournament: Tournament, ranking: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Places and members' ids. In a knock-out, not those who missed their last table."""
    top = [(place, member) for place, member in ranking if place <= PODIUM]
    if not tournament.is_cup:
        return top
    chairs = Chair.objects.filter(member__in=[member for _, member in top], table__published=True)
    last = dict(chairs.order_by("table__game_number").values_list("member", "table__result"))
    placed = set(Placing.objects.filter(result__in=last.values()).values_list("member", "result"))
    return [(place, member) for place, member in top if (member, last.get(member)) in placed]


def award_trophies(tournament: Tournament) -> None:
    ranking = progress.ranking(tournament.season)
    users = dict(tournament.club.members.exclude(user=None).values_list("pk", "user"))
    trophies = Trophy.objects.bulk_create(
        Trophy(tournament=tournament, user_id=users[member], place=place, players=len(ranking))
        for place, member in podium(tournament, ranking)
        if member in users
    )
    notices.tell(notices.PODIUM, tournament, [each.user_id for each in trophies])


def _close(tournament: Tournament, state: str, *, again: bool) -> None:
    tournament.state, tournament.due_at = state, None
    Night.objects.filter(pk=tournament.night_id).update(closed=True)
    if again:
        scheduling.lay_on_next(tournament)
