from django.db import connection
from django.test.utils import CaptureQueriesContext

from leagues.formats.services import cups
from leagues.models import Night
from leagues.news.services import feed
from leagues.news.services.reports import Reporter
from leagues.standings.services.by_night import ByNight
from tests.leagues.factories import NightFactory, played, seated
from tests.leagues.formats.playing import Contest
from tests.leagues.person import Person


def report(night):
    night = Night.objects.get(pk=night.pk)
    return Reporter(ByNight(night.season)).report(night)


def test_the_text_for_a_chat_group(spring, players, owner):
    ann, bert, cleo, dan = players
    played(NightFactory(season=spring, closed=True), ann, bert, cleo, dan)
    night = NightFactory(season=spring, closed=True)
    played(night, cleo, ann, dan, bert)

    heading, story, table, link = report(night).for_chat("the link").split("\n\n")
    assert heading == f"Tuesday Club: Spring, {night}\nCleo takes the night"
    assert story.startswith("4 played.\nBest of the night: Cleo, with")
    assert "Cleo is up 1 to 2nd." in story
    assert table.splitlines()[1].startswith("1. Ann, ")
    assert link == "the link"
    assert story in owner.open("night_summary", night).html


def test_nobody_takes_a_night_while_a_table_has_no_result(spring, players):
    night = NightFactory(season=spring, closed=True)
    played(night, *players[:2])
    seated(night, *players[2:])

    assert report(night).headline == "Ann leads so far"
    assert report(night).sentences[-1] == "One table has no result yet."


def test_equal_scores_share_the_night(spring, players):
    night = NightFactory(season=spring, closed=True)
    played(night, *players[:2])
    played(night, *players[2:])

    assert report(night).headline == "Ann and Cleo share the night"


def test_a_final_names_its_winner(spring, players, owner):
    night = NightFactory(season=spring, closed=True, final=True)
    played(night, *reversed(players))

    assert "Dan wins the final" in owner.open("night_summary", night).html


def test_a_cup_tells_who_goes_through_and_then_who_wins(db):
    cup = Contest(8)
    cup.play()
    first = cup.night
    cup.new_night()
    cup.play()

    assert report(first).headline == "4 go through from round 1"
    assert report(first).lede == "Through: Player 1, Player 2, Player 3 and Player 4."
    assert report(cup.night).headline == "Player 1 wins the cup"


def test_a_cup_won_by_withdrawals_is_said_to_have_had_no_final(db):
    cup = Contest(8)
    cup.play()
    for number in 2, 3, 4:
        cups.withdraw(cup.season, cup.members[number])

    assert report(cup.night).headline == "Player 1 wins the cup"
    assert report(cup.night).lede == "Only Player 1 is left in, so there is no final."
    assert "The cup has been decided" in Person(cup.club).open("club_manage", cup.club).html


def test_the_news_reports_only_nights_that_were_played_and_are_over(spring, players):
    over, *others = (
        NightFactory(season=spring, **state)
        for state in ({"closed": True}, {}, {"closed": True, "cancelled": True})
    )
    for night in (over, *others):
        played(night, *players)
    NightFactory(season=spring, closed=True)

    items = feed.items(spring.club, feed.all_keys(spring.club, None))
    assert [each.night for each in items] == [over]


def test_more_news_takes_no_more_queries(spring, players, owner):
    counts = []
    for more in (1, 4):
        for _ in range(more):
            played(NightFactory(season=spring, closed=True), *players)
            spring.club.posts.create(title="Supper", author=owner.member)
        owner.open("club_news", spring.club)
        with CaptureQueriesContext(connection) as queries:
            owner.open("club_news", spring.club)
        counts.append(len(queries))

    assert counts[0] == counts[1]
