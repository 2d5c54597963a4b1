"""A club driven through its own pages, by anyone, in any order, with stale pages and repeats.

It presses whatever the pages offer, so a new action needs only its page in `Evening.pages`.
"""

import re
from collections import Counter, defaultdict
from contextlib import ExitStack
from datetime import timedelta
from fractions import Fraction
from random import Random

import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import TestCase
from django.urls import resolve, reverse
from django.utils import timezone
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    rule,
    run_state_machine_as_test,
)

from leagues.models import Attendance, Club, Member, Night, Placing, Season, Step, Table
from leagues.nights.services import closing_time, draws
from leagues.standings.services.standings import books_of
from tests.leagues.factories import MemberFactory, NightFactory, SeasonFactory, played
from tests.leagues.history.books import books
from tests.leagues.person import Person, address

SEEDS = st.integers(0, 2**30)
SHEET = b"Date,Table,Player,Place\n2025-03-25,1,Ann,1\n2025-03-25,1,Ugo Zampa,2\n"
TYPED = {
    "name": ("Ivy", "Ugo", "Ann"),
    "email": ("a@example.org", "b@example.org"),
    "best": (1, 2),
    "per_turning_up": ("", 1),
    "per_lives": ("", "0.5"),
}
# Routes whose page or message says that these may go. Nothing else may take one away.
MAY_DROP = {
    "addresses": {"club_member", "club_own_details", "member_merge", "step_undo"},
    "placings": {"table_correct", "night_reopen", "step_undo"},
    "answers": {"member_remove", "club_leave", "step_undo"},
}
RESEATED = ("is corrected to match.", "so its result is void.")  # as a change of seats says it
pressed = Counter()


def kept():
    """Each by the record that it has been merged into, if it has."""
    into = dict(Member.with_deleted.exclude(deleted_at=None).values_list("pk", "merged_into"))
    scored = Placing.objects.filter(result__stands_at__isnull=False)
    game = ("result__table__night", "result__table__game_number")
    return into, {
        "addresses": set(Member.objects.exclude(email="").values_list("pk", "email")),
        "placings": set(scored.values_list("member", *game)),
        "answers": set(Attendance.objects.exclude(coming="").values_list("member", "night")),
    }


def summed(season):
    """The season's points, straight from the rules."""
    scores, nights = defaultdict(list), defaultdict(set)
    rates = {name: Fraction(rate) for name, rate in season.scoring.items()}
    for table in Table.objects.filter(night__season=season, night__final=False).exclude(
        result=None
    ):
        placings = list(table.result.placings.all())
        for each in placings:
            beaten = sum(other.place > each.place for other in placings)
            level = sum(other.place == each.place for other in placings) - 1
            points = 12 * (beaten + Fraction(level, 2)) / (len(placings) - 1)
            if "typed" in rates and each.typed is not None:
                points = Fraction(each.typed)
            for figure in ("lives", "rounds", "thirty_ones"):
                points += rates.get(figure, 0) * (getattr(each, figure) or 0)
            scores[each.member_id].append(points)
            nights[each.member_id].add(table.night_id)
    totals = Counter(
        {who: sum(sorted(all_, reverse=True)[: season.best]) for who, all_ in scores.items()}
    )
    for member, came in nights.items():
        totals[member] += rates.get("turning_up", 0) * len(came)
    for member, points in season.adjustments.values_list("member", "points"):
        totals[member] += Fraction(points)
    return {member: points for member, points in totals.items() if points}


def each(things, *routes, query=""):
    return [address(route, thing) + query for thing in things for route in routes]


class Evening(RuleBasedStateMachine):
    subjects = (
        *("club", "members", "merges", "nights", "lives", "corrections", "steps"),
        *("season", "tonight", "seating", "seating", "order") * 2,
    )
    typed = TYPED

    def __init__(self):
        super().__init__()
        self.stack, self.open_tabs, self.rng = ExitStack(), [], Random(0)
        self.stack.enter_context(transaction.atomic())
        cache.clear()

    @initialize(seed=SEEDS, published=st.sampled_from([True, True, False]))
    def a_club_in_mid_season(self, seed, published):
        self.chance(seed)
        self.season = season = SeasonFactory(table_size=3, divisions=["A", "B"], final_size=2)
        roles = ("owner", "organiser", "member", "member")
        self.people = [Person(season.club, role) for role in roles]
        names = ("Ann", "Ann", "Bert", "Cleo", "Dan")
        listed = [MemberFactory(club=season.club, name=n, email=f"{n}@example.org") for n in names]
        played(NightFactory(season=season, closed=True), *listed[1:])
        self.night = NightFactory(season=season, starts_at=timezone.now() + timedelta(hours=1))
        for at, member in enumerate([*(each.member for each in self.people), *listed[:4]]):
            here = "room" if at < 7 else ""
            self.night.attendance.create(member=member, coming="room", checked_in=here)
        self.get_ready(seed, published)

    def get_ready(self, seed, published):
        if published:
            draws.draw_night(self.night, 0, 2, Random(seed))
            draws.publish(self.night, 1)

    def pages(self):
        """By subject, so that many members do not crowd out one night."""
        club = self.season.club
        seasons = Season.objects.filter(club=club)
        nights = Night.objects.filter(season__in=seasons)
        tonight = nights.filter(pk=self.night.pk) or nights
        tables = Table.objects.filter(night__in=nights)
        steps = Step.objects.filter(changes__isnull=False, undone_by=None).reverse()[:6]
        pairs = zip(club.members.all(), club.members.reverse(), strict=True)
        return {
            "club": [
                reverse("clubs"),
                *each([club], "club", "club_members", "club_settings", "club_history"),
                *each([club], "club_own_details", "club_delete", "season_new", "club_manage"),
            ],
            "members": each(club.members.all(), "club_member"),
            "merges": [address("member_merge", one) + f"?with={two.pk}" for one, two in pairs],
            "season": [
                *each(seasons, "season", "season_settings", "season_divisions", "season_history"),
                *each(seasons, "season_final", "season_close", "season_next", "season_delete"),
                *each(seasons, "season_adjust", "season_add_nights", "import_sheet", "standings"),
                *each(seasons, "season_manage"),
            ],
            "nights": each(nights, "night", "night_edit", "night_summary", "night_history"),
            "tonight": each(tonight, "night"),
            "paper": each(tonight, "night_print", "night_screen"),
            "seating": each(tonight, "night_seating"),
            "order": each(tables, "league_table", query="?way=order"),
            "lives": each(tables, "league_table", query="?way=lives"),
            "corrections": each(tables, "table_correct")
            + each(tables, "table_correct", query="?void"),
            "steps": [step.get_absolute_url() for step in steps],
        }

    @rule(seed=SEEDS)
    def organisers_act(self, seed):
        rng = self.chance(seed)
        for subject in rng.sample(self.subjects, 3):
            twice, regret = rng.random() < 0.4, rng.random() < 0.5
            self.act(rng, rng.choice(self.people[:2]), subject, twice, regret)

    @rule(seed=SEEDS, twice=st.booleans())
    def a_player_acts(self, seed, twice):
        rng = self.chance(seed)
        subject = rng.choice(["order", "order", "lives", "tonight", "club"])
        self.act(rng, rng.choice(self.people[2:]), subject, twice, regret=False)

    @rule(seed=SEEDS)
    def someone_uses_an_old_page(self, seed):
        rng = self.chance(seed)
        if self.open_tabs:
            self.press(rng, rng.choice(self.open_tabs), twice=False, regret=False)

    @rule(seed=SEEDS)
    def closing_time_may_come(self, seed):
        if self.chance(seed).random() < 0.1:
            Night.objects.filter(pk=self.night.pk).update(closes_at=timezone.now())
            with TestCase.captureOnCommitCallbacks(execute=True):
                closing_time.close_due_nights()
            self.check()

    def chance(self, seed):
        """Hypothesis favours a few small seeds, which alone would repeat one action."""
        self.rng.seed(f"{seed} {self.rng.random()}")
        return self.rng

    def act(self, rng, person, subject, twice, regret):
        if paths := self.pages()[subject]:
            tab = person.go(rng.choice(paths), or_turned_away=True)
            # A preview or a confirmation leads on to the button that does it.
            for _ in range(3):
                self.open_tabs.append(tab)
                before = Step.objects.count(), books()
                tab = self.press(rng, tab, twice, regret)
                if tab is None or (Step.objects.count(), books()) != before:
                    break

    def press(self, rng, tab, twice, regret, only=None):
        buttons = defaultdict(list)
        for button in tab.buttons():
            if button.address.startswith("/clubs/") and (not only or route_of(button) in only):
                buttons[re.sub(r"\d+", "", button.address), button.label[:4]].append(button)
        if not buttons:
            return None
        button = rng.choice(rng.choice(list(buttons.values())))
        route = route_of(button)
        data, before, (_, had) = filled_in(rng, tab, button, self.typed), books(), kept()
        with TestCase.captureOnCommitCallbacks(execute=True):
            then = tab.send(button, data, or_turned_away=True)
        after = books()
        pressed[route] += after != before
        self.check()
        self.check_nothing_went(route, had, then)
        if twice and "file" not in data:
            tab.send(button, data, or_turned_away=True)
            assert books() == after, f"{button.label} did more when pressed again"
        if regret and after != before and then.undo:
            with TestCase.captureOnCommitCallbacks(execute=True):
                undone = then.send(then.undo, then.undo.data)
            assert books() == before, f"{button.label}: {undone.said}"
            pressed["undone"] += 1
        return then

    def check_nothing_went(self, route, had, then):
        into, has = kept()
        for sort, things in had.items():
            gone = {
                each
                for each in things - has[sort]
                if (into.get(each[0]), *each[1:]) not in has[sort]
            }
            told = sort == "placings" and any(words in then.said for words in RESEATED)
            assert not gone or told or route in MAY_DROP[sort], (
                f"{route} dropped {sort}: {then.said}"
            )

    def check(self):
        connection.check_constraints()
        scored = Placing.objects.filter(result__stands_at__isnull=False)
        games = scored.values_list("member", "result__table__night", "result__table__game_number")
        assert len(games) == len(set(games)), "someone scores twice in one game"
        for season in Season.objects.all():
            rows = [row for _, rows in books_of(season).divisions() for row in rows]
            assert {row.member: row.points for row in rows if row.points} == summed(season)

    def teardown(self):
        try:
            if hasattr(self, "people"):
                self.every_page_opens()
        finally:
            transaction.set_rollback(True)
            self.stack.close()

    def every_page_opens(self):
        owners = Member.objects.filter(role="owner", active=True, club__in=Club.objects.all())
        for owner in owners[:1]:
            person, seen = Person(owner.club, member=owner), set()
            for path in (path for paths in self.pages().values() for path in paths):
                if (shape := re.sub(r"\d+", "", path)) not in seen or "/tables/" in path:
                    seen.add(shape)
                    person.go(path)


def route_of(button):
    return resolve(button.address.partition("?")[0]).url_name


def filled_in(rng, tab, button, typed):
    """As the page would have it, with a few fields changed as a person might."""
    data, choices = dict(button.data), defaultdict(list)
    for field in tab.page.controls:
        if (
            field.form is button.form
            and (name := field.get("name"))
            and field.get("type") != "hidden"
        ):
            if field.get("type") in ("checkbox", "radio"):
                choices[name].append(field.get("value", "on"))
            elif field.tag == "select":
                choices[name] = [each.get("value", each.text) for each in field.options]
            elif values := typed.get(re.sub(r"[-_]\d+$", "", name)):
                choices[name] = list(values)
                if name not in TYPED and not data.get(name):
                    data[name] = rng.choice(values)
    if data.get("chairs") and (chairs := choices.pop("chairs", None)):
        data["chairs"] = rng.sample(chairs, len(data["chairs"]))
    for name in rng.sample(sorted(choices), min(len(choices), rng.choice([0, 1, 1, 2]))):
        data[name] = rng.choice(choices[name])
    if "file" in data:
        data["file"] = SimpleUploadedFile("sheet.csv", SHEET)
    return data


def run(machine, examples, steps):
    pressed.clear()
    options = settings(
        max_examples=examples,
        stateful_step_count=steps,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(machine, settings=options)


@pytest.mark.slow
def test_many_untidy_evenings(db):
    run(Evening, examples=15, steps=30)
    assert pressed["undone"]
    assert len(+pressed) >= 20, pressed
