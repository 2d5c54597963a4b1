"""The pinned site's people, games and club, made through the release's own services."""

# ruff: noqa: I001 (these are the release's module names, which ruff cannot find here)
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from random import Random

from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.test import Client
from django.utils import timezone

from accounts.deletion import delete_account
from accounts.models import User
from games.bots import steady
from games.engine import STOCK, view_for
from games.services import absence, chat, moves, presence, records, schedule, seating
from games.services.table import Table
from leagues.services import check_in, closing_time, clubs, corrections, draws, room, seasons
from leagues.services.sheets import importing
from leagues.services.sheets.plan import plan_import

BEGINS = datetime(2026, 3, 3, 19, 30, tzinfo=UTC)
PASSWORD = "ace king queen"
QUICK = {"lives": 1, "free_ride": False}
TYPED = "Zoë’s <b>deal</b> & 100% luck"
# Sheets from before the club had a site: no dates, and points with no places.
WEEKS = """Player,Week 1,Week 2,Week 3
Ann,5,3,
Bob,3,,2.5
Chloé Marsh,2,5,5
Des Whitlow,1,2,2.5
"""
rng = Random(31)


def fill(clock):
    """Returns the facts that a test needs to find its way round."""
    moves.rng = rng
    names = "Ann", "Bob", "Zoë", "Dev", "Gone", "Tess"
    ann, bob, zoe, dev, gone, tess = people = [
        User.objects.create_user(name, password=PASSWORD) for name in names
    ]
    over = [
        _play(seating.play_bots(ann, ["novice", "steady", "expert"]).id, clock),
        _rated_with_a_tie([ann, bob, zoe, gone], clock),
        _rated_with_a_tie([tess, dev, ann], clock),
        talk := _with_chat([ann, bob, gone], clock),
    ]
    club = _club(people[:4], clock)
    delete_account(gone)
    waiting = seating.open_table(ann, size=4, house_rules=QUICK)
    seating.join(waiting.id, bob)
    seating.add_bot(waiting.id, ann.pk, "novice")
    return club | {
        "owner": ann.username,
        "sessions": {user.username: _session(user) for user in people[:4]},
        "two_factor": _two_factor(tess),
        "over": over + club["over"],
        "chat": {"game": talk, "lines": ["Back in a minute", "🎉", TYPED, "Good game"]},
        "waiting": waiting.id,
        "mid_turn": _mid_turn(ann, clock),
        "saved_at": timezone.now().isoformat(),
    }


def _step(table, clock):
    clock.shift(5)
    game, state = table.game, table.state
    if state.to_play is None:
        for seat in table.not_ready:
            moves.ready(game.id, seat.user_id, table.round_number)
    elif (seat := table.seats[state.to_play]).automatic:
        schedule.advance(game.id)
    else:
        action = steady.choose(view_for(state, seat.number), rng)
        moves.move(game.id, seat.user_id, game.version, action)


def _play(game_id, clock, until=lambda table: False):
    while (table := Table.load(game_id)).playing and not until(table):
        _step(table, clock)
    return game_id


def _gather(game_id, players):
    for user in players:
        seating.join(game_id, user)
        presence.here(Table.load(game_id), user.pk)


def _started(players, **options):
    game = seating.open_table(players[0], size=len(players), **options)
    _gather(game.id, players)
    seating.start(game.id, players[0].pk)
    return game.id


def _rated_with_a_tie(players, clock):
    """Those who go out in one round tie, so the last two resign in the second."""
    game_id = _started(players, rated=True, turn_seconds=30)
    _play(game_id, clock, until=lambda table: table.round_number == 2)
    for user in players[-2:]:
        absence.resign(game_id, user.pk, 2)
    places = Table.load(_play(game_id, clock)).state.places
    assert len(set(places)) < len(places)
    return game_id


def _with_chat(players, clock):
    ann, bob, gone = players
    game_id = _started(players, house_rules=QUICK)
    for user, text in (ann, "Back in a minute"), (gone, "Oops"), (bob, "🎉"), (bob, TYPED):
        chat.say(game_id, user.pk, text)
    _play(game_id, clock)
    chat.say(game_id, ann.pk, "Good game")
    return game_id


def _mid_turn(user, clock):
    """In the second round, with a card drawn from the stock and none yet thrown."""

    def may_draw(table):
        return table.round_number > 1 and table.state.to_play == 0 and not table.state.round.draw

    game_id = _play(seating.play_bots(user, ["steady", "expert"]).id, clock, until=may_draw)
    moves.move(game_id, user.pk, Table.load(game_id).game.version, STOCK)
    table = Table.load(game_id)
    hand = [str(card) for card in table.state.round.hands[0]]
    return {"game": game_id, "hand": hand, "record": records.record_of(table)}


def _session(user):
    browser = Client()
    browser.force_login(user)
    return browser.session.session_key


def _two_factor(user):
    key = generate_totp_secret()
    TOTP.activate(user, key)
    codes = RecoveryCodes.activate(user)
    used, unused, *_ = codes.get_unused_codes()
    assert codes.validate_code(used)
    return {
        "login": user.username,
        "password": PASSWORD,
        "key": key,
        "used": used,
        "unused": unused,
    }


def _club(users, clock):
    club = clubs.start_club(users[0], "The Old Bell", time_zone="Europe/London")
    with_accounts = [club.members.get(), *(clubs.join(club, user) for user in users[1:])]
    owner = with_accounts[0]
    winter = seasons.start_season(club, "Winter")
    _import(owner, winter, WEEKS)
    seasons.close_season(winter.pk)

    settings = {"best": 3, "divisions": ["Premier", "Second"]}
    spring = seasons.start_season(club, "Spring", house_rules=QUICK, **settings)
    _import(owner, spring, "Player,Week 1\nAnn,2\nChloé Marsh,4\n")
    for name in "Edie Park", "=Frank":
        club.members.create(name=name)
    in_room = list(club.members.filter(user=None))
    top = [*with_accounts[:2], *in_room[:2]]
    spring.refresh_from_db()
    divisions = {each.pk: settings["divisions"][each not in top] for each in club.members.all()}
    seasons.set_divisions(spring.pk, spring.version, divisions)

    first = _night(spring, in_room, with_accounts, clock)
    _enter(first, owner, [1, 2, 3, 4])
    played = first.tables.get(online=True).game_id
    _gather(played, users)
    _play(played, clock)
    closing_time.close_night(first)
    table = first.tables.get(online=False)
    places = dict(zip(room.places_in(table.result), [2, 1, 3, 4], strict=True))
    reason = "The slip had first and second the wrong way round"
    corrections.correct(table, corrections.Correction(table.result_id, reason, places, {}), owner)
    corrections.adjust(spring, owner, member=top[1], points=Decimal("-1.5"), reason="Late", seen=0)

    tonight = _night(spring, in_room, with_accounts[:2], clock)
    _enter(tonight, owner, [1, 2, 2, 4])
    waiting = tonight.tables.get(online=True).game
    return {
        "over": [played],
        "seasons": {
            "winter": {"path": winter.get_absolute_url(), "settings": {}},
            "spring": {"path": spring.get_absolute_url(), "settings": {"best": settings["best"]}},
        },
        "night": tonight.pk,
        "league_table": {
            "game": waiting.id,
            "players": [user.username for user in users[:2]],
            "season": "spring",
            "label": waiting.event_label,
            "path": waiting.event_link,
        },
    }


def _import(owner, season, text):
    upload = importing.keep(owner, season, text.encode())
    plan = plan_import(season.club, season, importing.sheet_in(upload), {})
    importing.import_upload(upload, plan.fingerprint)


def _night(season, in_room, online, clock):
    """A week on, drawn and published."""
    clock.move_to(BEGINS + timedelta(weeks=season.nights.filter(dated=True).count() + 1))
    now = timezone.now()
    night = season.nights.create(
        starts_at=now, closes_at=now + timedelta(hours=4), place="The snug"
    )
    for way, members in ("room", in_room), ("online", online):
        for member in members:
            check_in.check_in(night, member, way)
    draws.draw_night(night, night.version, 1, rng)
    night.refresh_from_db()
    draws.publish(night, night.version)
    return night


def _enter(night, owner, places):
    table = night.tables.get(online=False)
    members = [member.pk for member in room.members_at(table)]
    room.enter_order(table, owner, dict(zip(members, places, strict=True)))
