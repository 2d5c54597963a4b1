"""A site in each state, as its people by what they are, and the links that get passed round."""

from datetime import timedelta
from random import Random

from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from django.urls import reverse
from django.utils import timezone

from accounts import presence
from accounts.models import Profile
from games.display import frames
from games.display.table import picture_of
from games.history import reviews
from games.learning import coached, daily, ladder
from games.models import Game, Seat
from games.services import absence, events, pausing, seating, sharing
from games.services.rematch import rematch
from leagues.groups.services import people as group_people
from leagues.models import Club, Fee, JoinRequest, Night
from leagues.nights.services import check_in, closing_time, draws, in_person
from leagues.seasons.services import schedule, seasons
from leagues.seasons.services.reminders import token_for
from leagues.tournaments.services import scheduling
from lobby.models import Ticket
from lobby.people import blocking, friends, invitations
from tests.factories import GuestFactory, UserFactory
from tests.games import tables
from tests.games.learning.playing import hasty, play_through
from tests.games.tables import HIGH, LOW, MIDDLE
from tests.guards.offers.pages import Page
from tests.hosting.desk import routes as desk
from tests.leagues.factories import MemberFactory, NightFactory, SeasonFactory, played
from tests.leagues.formats.playing import Contest
from tests.leagues.groups.family import Family
from tests.leagues.groups.routes import COUNTED
from tests.leagues.tournaments.evening import Evening
from tests.lobby.queue import queueing

AT_TABLES = ("visitor", "guest", "outsider", "host", "private", "out", "staff")
TABLE_STATES = ("waiting", "playing", "paused", "finished", "closed")
AMONG_PEOPLE = ("host", "invited", "asking", "blocked", "guest")
IN_CLUBS = ("visitor", "guest", "outsider", "member", "former", "organiser", "owner", "staff")
NIGHT_STATES = (
    "open",
    "drafted",
    "drawn",
    "playing",
    "paused",
    "finished",
    "closed",
    "cancelled",
    "final",
    "season closed",
)
ONE_LIFE = {"lives": 1, "free_ride": False}


def people_called(names):
    people = {
        name: UserFactory(username=name) for name in names if name not in ("visitor", "guest")
    }
    people["staff"].is_staff = people["staff"].is_superuser = True
    people["staff"].save()
    return people | {"visitor": None, "guest": GuestFactory()}


def stay_connected():
    """However long the crawl takes."""
    Seat.objects.exclude(user=None).update(seen_at=timezone.now() + timedelta(hours=1))


def at_tables(state):
    """One table of each kind. The outsider is a spectator wherever that is allowed."""
    people = people_called(AT_TABLES)
    Profile.objects.filter(user=people["private"]).update(private=True)
    kinds = [{}, {"spectators": True}, {"public": True, "spectators": True, "turn_seconds": 60}]
    games = [_table(state, people, kind) for kind in kinds]
    if state == "finished":
        games.append(_table(state, people, {}))
        sharing.set_shared(games[-1].id, people["host"].pk, shared=True)
        rematch(games[0].id, people["host"])
    if state == "waiting":
        games.append(_table(state, people, {"rated": True, "turn_seconds": 30}))
    if state == "playing":
        games.append(tables.started(LOW, HIGH, players=[people["host"], tables.BOT]))
    stay_connected()
    profiles = [reverse("player", args=[name]) for name in ("host", "private")]
    return people, [game.get_absolute_url() for game in games] + profiles


def among_people():
    """Each is something else to the host, who has a waiting room and has played them all."""
    people = {name: UserFactory(username=name) for name in AMONG_PEOPLE if name != "guest"}
    people["guest"] = GuestFactory()
    host = people["host"]
    Profile.objects.filter(user=people["asking"]).update(private=True)
    games = [tables.finished(players=[host, people[name]]) for name in ("blocked", "guest")]
    for name in "invited", "guest":
        friends.ask(host, people[name])
        friends.accept(people[name], host)
    friends.ask(people["asking"], host)
    blocking.block(host, people["blocked"])
    games.append(invitations.invite(host, people["invited"]))
    invitations.invite(people["blocked"], host)
    presence.renew([each.pk for each in people.values()])
    stay_connected()
    links = [reverse("player", args=[each.username]) for each in people.values()]
    return people, [*links, *(game.get_absolute_url() for game in games), "/players/?q=e"]


LEARNERS = ("visitor", "guest", "host", "staff")


def learning():
    """The host has finished each kind of lesson, and the guest is part-way through them."""
    people, games = people_called(LEARNERS), []
    for start in coached.play, ladder.play, daily.play:
        games += [play_through(start(people["host"]), hasty).game, start(people["guest"])]
    reviews.with_accuracy(people["host"].seats.all())
    stay_connected()
    return people, ["/learn/", *(game.get_absolute_url() for game in games[::2])]


def at_the_desk():
    """A report of each kind is waiting, and staff have done one thing of each kind."""
    people = people_called(("visitor", "guest", "staff"))
    people["moderator"] = UserFactory(is_staff=True)
    desk.fill(people["staff"])
    return people, ["/host/"]


def in_the_queue(state):
    """The other two in the call are ready, so any answer deals a game."""
    seeker, *others = queueing.called(3)
    queueing.confirm(*others)
    if state == "dealt":
        queueing.confirm(seeker)
    Ticket.objects.filter(user=seeker).update(state=state)
    return {"seeker": seeker, "guest": GuestFactory()}, [reverse("queue")]


def frames_for(user):
    """What the socket last sent, at each table that this person may have been watching."""
    for game in Game.objects.filter(spectators=True) if user else ():
        if screen := frames.screen_for(picture_of(tables.load(game)), user.pk):
            yield Page(game.get_absolute_url(), frames.frame(screen), links_only=True)


def _table(state, people, kind):
    players = [people[name] for name in ("out", "host", "private")]
    host = people["host"]
    if state == "waiting":
        return tables.waiting_room(host, people["private"], people["out"], size=4, **kind)
    game = tables.started(LOW, HIGH, MIDDLE, players=players, house_rules=ONE_LIFE, **kind)
    Game.objects.filter(pk=game.pk).update(host=host)
    tables.play(game, "knock", "stand", "stand")
    if state == "paused":
        pausing.pause(game.id, host.pk, 1)
    elif state == "finished":
        absence.resign(game.id, people["private"].pk, 1)
    elif state == "closed":
        Game.objects.filter(pk=game.pk).update(status=Game.Status.CLOSED, due_at=None)
    return game


def in_a_club(state, *, public):
    """A night that has been played, and tonight, with a table in the room and one online."""
    people = people_called(IN_CLUBS)
    TOTP.activate(people["member"], "A" * 32)
    RecoveryCodes.activate(people["member"])
    season = SeasonFactory(club__public=public, divisions=["First", "Second"], final_size=3)
    club = season.club
    roles = {"owner": "owner", "organiser": "organiser", "member": "member", "former": "member"}
    owner, organiser, member, former = (
        MemberFactory(club=club, name=name, user=people[name], role=role)
        for name, role in roles.items()
    )
    remote = MemberFactory(club=club, user=UserFactory())
    guest, absent = MemberFactory.create_batch(2, club=club)
    MemberFactory(club=club, active=False)
    MemberFactory(club=club, name=people["guest"].name, user=people["guest"])
    seasons.set_divisions(season.pk, season.version, {owner.pk: "First", member.pk: "First"})
    JoinRequest.objects.create(club=club, user=UserFactory())
    played(NightFactory(season=season, closed=True), member, former, owner, guest)
    season.finalists.set([owner, member, guest])

    night = NightFactory(season=season, starts_at=timezone.now(), final=state == "final")
    schedule.answer(night, absent, "room")
    ways = {"room": [owner, member, guest], "online": [organiser, former, remote]}
    for way, members in ways.items():
        for each in members:
            check_in.check_in(night, each, way)
    _bring_to(state, night, member)
    club.members.filter(pk=former.pk).update(active=False)
    stay_connected()
    return people, [
        club.get_absolute_url(),
        night.get_absolute_url(),
        reverse("club_invitation", args=[club.invite_code]),
        reverse("club_claim", args=[guest.claim_code]),
        reverse("shared_standings", args=[season.share_code]),
        reverse("reminders_off", args=[token_for(guest)]),
        reverse("night_screen", args=[club.slug, night.pk], query={"code": season.members_code}),
    ]


def _bring_to(state, night, member):
    def version():
        return Night.objects.get(pk=night.pk).version

    if state == "cancelled":
        schedule.set_cancelled(night, cancelled=True)
    if state in ("open", "cancelled"):
        return
    draws.draw_night(night, version(), 1, Random(31))
    if state == "drafted":
        return
    draws.publish(night, version())
    if state not in ("drawn", "final"):
        _play_until(state, night, member)


def _play_until(state, night, member):
    room, game = night.tables.get(online=False), night.tables.get(online=True).game
    game.seats.update(reserved=False)
    stay_connected()
    events.start_now(game.id)
    places = {chair.member_id: place for place, chair in enumerate(room.chairs.all(), 1)}
    in_person.enter_order(room, member, places)
    if state == "paused":
        events.set_paused(game.id, paused=True)
    if state in ("playing", "paused"):
        return
    for seat in game.seats.all()[:2]:
        absence.resign(game.id, seat.user_id, 1)
    if state == "finished":
        return
    in_person.enter_order(room, night.season.club.members.get(role="owner"), places)
    closing_time.close_night(night)
    if state == "season closed":
        seasons.close_season(night.season_id)


GROUP_STATES = ("quiet", "waiting", "playing")
IN_GROUPS = ("visitor", "outsider", "rosa", "walter", "grandad", "removed")


def in_a_group(state):
    family, removed = Family(), UserFactory()
    family.play(removed, family.walter)
    group_people.remove(family.group, family.member(removed), family.member(family.rosa))
    if state != "quiet":
        game = family.sit(family.rosa, family.walter)
        if state == "playing":
            seating.start(game.id, family.rosa.pk)
    stay_connected()
    people = vars(family) | {"visitor": None, "outsider": UserFactory(), "removed": removed}
    return people, [family.group.link, family.url("group"), reverse("clubs"), "/lives/" + COUNTED]


CUP_STATES = ("open", "drawn", "between rounds", "won", "closed")


def in_a_cup(state):
    """A public club with its own scoring, teams, a fee, news and honours."""
    people, cup = people_called(IN_CLUBS), Contest(8, scoring={"lives": "1", "turning_up": "1"})
    season, club, members = cup.season, cup.club, cup.members
    Club.objects.filter(pk=club.pk).update(public=True)
    roles = {"owner": "owner", "organiser": "organiser", "member": "member", "former": "member"}
    for at, (name, role) in enumerate(roles.items(), 1):
        club.members.filter(pk=members[at].pk).update(user=people[name], role=role)
    for number in (1, 2):
        team = season.teams.create(number=number)
        for at in (number, number + 2):
            season.team_spells.create(member=members[at], team=team)
    fee = Fee.objects.create(season=season, per="night", amount=2, currency="GBP")
    members[3].payments.create(fee=fee, amount=1)
    club.honours.create(year=1999, name="Alf Harris")
    club.posts.create(title="Quiz night", author=members[1], public=True)
    club.posts.create(title="The key to the back room", author=members[2])
    rounds = [cup.draw, cup.finish_all, cup.play, lambda: _close(cup)]
    for step in rounds[: CUP_STATES.index(state)]:
        step()
    club.members.filter(pk=members[4].pk).update(active=False)
    links = [club, season, cup.night]
    shared = reverse("shared_standings", args=[season.share_code])
    return people, [*(each.get_absolute_url() for each in links), shared]


def _close(cup):
    closing_time.close_night(cup.night)
    seasons.close_season(cup.season.pk)


IN_TOURNAMENTS = ("visitor", "guest", "outsider", "entrant", "maker")


def in_a_tournament(state, clock):
    """A weekly Swiss of two rounds."""
    evening = Evening(clock, players=4, rounds=2, weekly=True)
    steps = {
        "coming": [],
        "cancelled": [lambda: scheduling.cancel(evening.now)],
        "too_few": [lambda: evening.start(present=[]), evening.play_out],
        "seating": [evening.start],
        "playing": [evening.start, evening.sit, evening.wait],
        "break": [evening.start, evening.play_round],
        "finished": [evening.start, evening.play_out],
    }
    for step in steps[state]:
        step()
    assert evening.now.state == state
    people = {"visitor": None, "guest": GuestFactory(), "outsider": UserFactory()}
    return people | {"entrant": evening.players[0], "maker": evening.maker}, [evening.url()]
