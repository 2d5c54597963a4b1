import csv
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from core.refusal import Refusal
from leagues.clubs.services.merging import merge
from leagues.models import Club, Fee, Night, Payment
from leagues.subs.forms import AmountField
from leagues.subs.services import accounts, payments, ticks
from leagues.subs.services.money import written
from tests.leagues.factories import MemberFactory, NightFactory, SeasonFactory, played
from tests.leagues.person import Person, address


def charge(season, amount, per="night", backdated=False):
    payments.set_fee(season, per, Decimal(amount), "GBP", backdated=backdated)


def came(season, *members, **state):
    night = NightFactory(season=season, **state)
    for member in members:
        night.attendance.create(member=member, checked_in="room")
    return night


def balance(member):
    return accounts.account_of(Fee.objects.get(), member).balance


def account_at(season, member):
    return reverse("subs_account", args=[season.club.slug, season.pk, member.pk])


@pytest.fixture
def ann(spring, players):
    charge(spring, "2.50")
    return players[0]


@given(st.decimals(0, "999.99", places=2), st.sampled_from(["GBP", "EUR", "USD", ""]))
def test_an_amount_can_be_typed_as_it_is_shown_or_with_a_comma(amount, currency):
    shown = written(amount, currency)
    assert AmountField().clean(shown) == AmountField().clean(shown.replace(".", ",")) == amount


def test_a_fee_is_set_from_the_manage_page_and_bad_amounts_are_refused(spring, owner):
    assert address("season_subs", spring) in owner.open("club_manage", spring.club).html
    form = owner.open("season_subs", spring)
    for bad in ("-1", "NaN", "1e3", "2.505", "1000000", ""):
        assert form.press("Save the fee", amount=bad).offers("Save the fee")
    assert not Fee.objects.exists()

    saved = form.press("Save the fee", amount="2,50")
    assert "£2.50 a night." in saved.html
    saved.send(saved.undo, saved.undo.data)
    assert not Fee.objects.exists()


def test_a_night_is_charged_once_to_whoever_checked_in_or_played(spring, ann, players):
    night = came(spring, ann, players[2])
    played(night, ann, players[1])
    night.tables.update(game_number=2)
    played(night, ann, players[1])
    came(spring, *players, cancelled=True)

    assert [balance(each) for each in players] == [2.5, 2.5, 2.5, 0]


def test_a_seasons_fee_is_charged_once_and_only_to_those_who_come(spring, players):
    charge(spring, 10, "season")
    came(spring, players[0])
    came(spring, players[0])

    assert [balance(each) for each in players[:2]] == [10, 0]


def test_closed_nights_keep_their_price_unless_the_new_one_is_backdated(spring, ann):
    came(spring, ann, closed=True)
    came(spring, ann)
    charge(spring, 4)
    assert balance(ann) == 6.5

    charge(spring, 4, backdated=True)
    assert balance(ann) == 8


def test_a_tick_survives_a_double_tap_and_can_be_cleared(spring, ann, owner):
    night = came(spring, ann)
    page = owner.open("night", night)
    tick = next(each for each in page.buttons() if "tick" in each.data)
    for _ in range(2):
        after = page.send(tick, tick.data)
    assert balance(ann) == 0

    clear = next(each for each in after.buttons() if each.address == tick.address)
    after.send(clear, clear.data)
    assert balance(ann) == 2.5


def test_a_tick_is_refused_if_the_amount_changed_or_another_took_it(spring, ann, owner, deputy):
    night = came(spring, ann)
    charge(spring, 3)
    with pytest.raises(Refusal, match="now £3 to pay"):
        ticks.tick(night, ann, Decimal("2.50"), owner.member)

    ticks.tick(night, ann, Decimal(3), owner.member)
    with pytest.raises(Refusal, match="Another organiser"):
        ticks.tick(night, ann, Decimal(3), deputy.member)


def test_mark_paid_on_a_stale_page_takes_nothing_twice(spring, ann, owner):
    came(spring, ann)
    page = owner.open("season_subs", spring)
    paid = page.press("Mark paid")

    assert "nothing was saved" in page.press("Mark paid").said
    assert balance(ann) == 0
    assert paid.send(paid.undo, paid.undo.data).address == account_at(spring, ann)
    assert balance(ann) == 2.5


def test_paying_ahead_giving_back_and_letting_off(spring, ann, owner):
    came(spring, ann)
    for sort, amount, after in [
        ("paid", "10", -7.5),
        ("refund", "11", -7.5),
        ("refund", "9", 1.5),
        ("let_off", "3", 1.5),
        ("let_off", "1.50", 0),
        ("exempt", "", -1),
    ]:
        owner.go(account_at(spring, ann)).press("Save", sort=sort, amount=amount)
        assert balance(ann) == after, (sort, amount)


def test_payments_follow_a_member_through_two_merges(spring, ann, players, owner):
    night = came(spring, ann)
    ticks.tick(night, ann, Decimal("2.50"), owner.member)
    merge(players[1], ann)
    merge(players[2], players[1])

    found = accounts.accounts_of(Fee.objects.get())
    assert {pk: (each.charged, each.paid) for pk, each in found.items()} == {
        players[2].pk: (2.5, 2.5)
    }


def test_a_member_sees_their_own_subs_and_nobody_elses(spring, ann, owner):
    Club.objects.update(public=True)
    rita, other = (Person(spring.club, "member", name=name) for name in ("Rita", "Sam"))
    night = came(spring, rita.member, ann)
    played(night, rita.member, ann)
    owner.go(account_at(spring, rita.member)).press("Save", amount="1.37", note="Hard up")

    assert "Your subs: £1.13 to pay" in rita.open("club", spring.club).html
    assert "Hard up" in rita.open("own_subs", spring.club).html
    assert "Hard up" not in other.open("own_subs", spring.club).html
    assert "£1.13 to pay" in owner.open("club_member", rita.member).html
    routes = {
        rita.member: "club_member member_career",
        spring.club: "club club_news club_members club_history",
        spring: "season standings season_history export_results season_subs subs_export",
        night: "night night_summary night_screen night_print night_history",
    }
    paths = [address(name, thing) for thing, names in routes.items() for name in names.split()]
    for path in [*paths, account_at(spring, rita.member)]:
        seen = other.client.get(path).content.decode(errors="replace")
        assert not [each for each in ("£", "1.37", "Hard up", "the subs of") if each in seen], path


def test_the_exports_add_up_and_keep_text_as_text(spring, ann, owner):
    came(spring, ann)
    payments.enter(spring, ann, owner.member, "paid", Decimal(1), "=1+1")

    def rows(query):
        response = owner.client.get(address("subs_export", spring) + query)
        return list(csv.DictReader(response.content.decode("utf-8-sig").splitlines()))

    (owed,), (line,) = rows(""), rows("?of=payments")
    assert [Decimal(owed[each]) for each in ("charged", "paid", "owes")] == [2.5, 1, 1.5]
    assert (line["member"], line["note"], line["entered by"]) == ("Ann", "'=1+1", "Olive")
    book = owner.client.get(address("subs_export", spring) + "?of=payments&format=xlsx")
    assert book.content.startswith(b"PK")


def test_deleting_a_night_keeps_what_was_paid_at_it(spring, ann, owner):
    ticks.tick(came(spring, ann), ann, Decimal("2.50"), owner.member)
    Night.objects.all().delete()

    assert balance(ann) == -2.5


def test_more_members_take_no_more_queries(spring, ann, owner):
    night, counts = came(spring), []
    for more in (1, 5):
        for member in MemberFactory.create_batch(more, club=spring.club):
            night.attendance.create(member=member, checked_in="room")
            Payment.objects.create(fee=Fee.objects.get(), member=member, amount=1, night=night)
        owner.open("night", night)
        with CaptureQueriesContext(connection) as queries:
            owner.open("season_subs", spring)
            owner.open("night", night)
        counts.append(len(queries))

    assert counts[0] == counts[1]


def test_a_members_seasons_are_read_together_and_agree_with_each_alone(
    owner, django_assert_num_queries
):
    member, seasons = owner.member, SeasonFactory.create_batch(3, club=owner.member.club)
    for price, season in enumerate(seasons, 1):
        charge(season, price)
        came(season, member, closed=True)
        charge(season, "4.50")
        played(NightFactory(season=season), member, MemberFactory(club=member.club))
        member.payments.create(fee=accounts.fee_of(season), amount=2)
    with django_assert_num_queries(4):
        together = accounts.accounts_by_season(member)
    assert [each.owes for each in together] == [Decimal("5.5"), Decimal("4.5"), Decimal("3.5")]
    assert together == [accounts.account_of(each.fee, member) for each in together]
