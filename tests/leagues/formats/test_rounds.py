from random import Random

import pytest
from django.utils import timezone

from core.refusal import Refusal
from games.models import Rating
from leagues.formats.services import cups, progress
from leagues.models import Night
from leagues.nights.services import draws
from leagues.seasons.services import seasons
from tests.factories import UserFactory
from tests.leagues.formats.playing import Contest

pytestmark = pytest.mark.django_db


def refused(action):
    with pytest.raises(Refusal) as refusal:
        action()
    return refusal.value.code


def still_in(contest):
    return contest.numbers(progress.still_in(contest.season))


def test_a_cup_of_twelve_is_played_to_its_title():
    cup = Contest(12)
    assert cup.draw() == [[1, 6, 7, 12], [2, 5, 8, 11], [3, 4, 9, 10]]
    assert refused(cup.draft) == "round_unfinished"
    cup.finish_all()
    assert still_in(cup) == [1, 2, 3, 4, 5, 6, 7, 8]
    cup.new_night()
    cup.play()
    assert not progress.is_over(cup.season)
    assert cup.draw() == [[1, 2, 3, 4]]
    cup.finish(cup.open_tables()[0], {4: 1, 1: 2, 2: 3, 3: 4})
    assert progress.is_over(cup.season)
    assert refused(cup.draft) == "cup_decided"
    ranks = [(rank, cup.number[pk]) for rank, pk in progress.ranking(cup.season)]
    assert ranks[:6] == [(1, 4), (2, 1), (3, 2), (4, 3), (5, 5), (5, 6)]
    assert [rank for rank, _ in ranks[6:]] == [7, 7, 9, 10, 10, 10]
    seasons.close_season(cup.season.pk)
    assert list(cup.season.champions.all()) == [cup.members[4]]


def test_someone_who_misses_a_round_is_out_and_a_newcomer_is_not_let_in():
    cup = Contest(17)
    cup.mark("", 17)
    cup.play()
    cup.new_night(without=[1])
    assert sorted(each for table in cup.play() for each in table) == [2, 3, 4, 5, 6, 7, 8]
    cup.new_night()
    assert cup.draw() == [[2, 3, 4, 5]]


def test_a_void_table_knocks_nobody_out():
    cup = Contest(8)
    cup.draw()
    cup.void(cup.table_of(1))
    cup.finish_all()
    assert still_in(cup) == [1, 2, 3, 4, 5, 8]
    cup.mark("absent", 4, 5, 8)
    assert cup.draw() == [[1, 2, 3]]


def test_a_void_final_is_played_again_or_won_by_the_only_one_left():
    cup = Contest(8)
    cup.play()
    cup.draw()
    cup.void(cup.open_tables()[0])
    assert not progress.is_over(cup.season)
    assert cup.draw() == [[1, 2, 3, 4]]
    cup.void(cup.open_tables()[0])
    cup.mark("absent", 1, 2, 4)
    assert not progress.is_over(cup.season)  # they have gone home, and may be back next week
    for player in (1, 2, 4):
        cups.withdraw(cup.season, cup.members[player])
    assert progress.is_over(cup.season)
    assert progress.ranking(cup.season)[0] == (1, cup.members[3].pk)


def test_a_no_show_is_out_and_does_not_cost_the_runner_up_their_place():
    cup = Contest(8)
    cup.draw()
    table = cup.table_of(1)
    cup.finish(table, {5: 1, 8: 2})
    for absent in (1, 4):  # as online, where a no-show keeps their chair
        table.chairs.create(member=cup.members[absent])
    cup.finish_all()
    assert still_in(cup) == [2, 3, 5, 8]


def test_a_round_is_drawn_on_one_night_at_a_time():
    cup = Contest(8)
    cup.draft()
    first = cup.night
    cup.new_night()
    assert refused(cup.draft) == "drawn_elsewhere"
    Night.objects.filter(pk=first.pk).update(closed=True)
    cup.play()
    Night.objects.filter(pk=first.pk).update(closed=False)
    assert refused(lambda: draws.publish(first, first.version)) == "stale"


def test_a_mixed_cup_has_one_final_and_strands_nobody():
    cup = Contest(8)
    for member in list(cup.members.values())[1:]:
        member.user = UserFactory()
        member.save()
    cup.mark("online", *range(2, 9))
    assert sorted(each for table in cup.draw() for each in table) == list(range(1, 9))
    assert [table.online for table in cup.open_tables()] == [False, True]
    cup.finish_all()
    assert len(cup.draw()) == 1


def test_seeds_by_rating_put_the_unrated_last():
    cup = Contest(4)
    cups.set_up(cup.season, seeding="rating")
    for player, mu in ((2, 10), (3, 40)):
        member = cup.members[player]
        member.user = UserFactory()
        member.save()
        Rating.objects.create(user=member.user, mu=mu, last_played_at=timezone.now())
    order = cups.seed(cup.season, list(cup.number), Random(1))
    assert [cup.number[pk] for pk in order[:2]] == [3, 2]


def test_a_cup_takes_256_and_no_more():
    cup = Contest(257)
    assert refused(cup.draft) == "too_many_entrants"
    cup.mark("", 257)
    cup.draft()
    assert len(cup.open_tables()) == 64


def test_a_swiss_seats_by_points_a_round_at_a_time_and_admits_latecomers():
    swiss = Contest(17, format="swiss")
    swiss.mark("", 17)
    winners = sorted(table[0] for table in swiss.draw())
    assert refused(swiss.draft) == "round_unfinished"
    swiss.finish_all()
    swiss.mark("room", 17)
    second = swiss.play()
    assert len(set(second[0]) & set(winners)) >= 3
    assert 17 in second[-1] + second[-2]
    assert not progress.is_over(swiss.season)
    swiss.mark("absent", *range(2, 18))
    assert progress.is_over(swiss.season)


def test_the_next_season_keeps_the_format_and_scoring():
    cup = Contest(4, through=1, scoring={"turning_up": "1"})
    following = seasons.start_next(cup.season, "Next", {})
    assert (following.format, following.through) == ("cup", 1)
    assert following.scoring == cup.season.scoring
