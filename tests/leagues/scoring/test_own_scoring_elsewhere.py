"""The pages and sums outside the standings that follow a club's own scoring."""

from django.urls import reverse

from leagues.clubs.services.personal_data import _membership
from leagues.models import Result
from leagues.scoring.extras import Figures
from leagues.seasons.services.finals import final_winners
from leagues.standings.services import results
from tests.leagues.factories import NightFactory, seated
from tests.leagues.person import Person


def ann_wins_but_bert_has_the_31s(season, players, **night):
    season.scoring = {"thirty_ones": "5"}
    season.save()
    ann, bert = players[:2]
    table = seated(NightFactory(season=season, **night), ann, bert)
    places, figures = {ann.pk: 1, bert.pk: 2}, {bert.pk: Figures(thirty_ones=3)}
    results.stand(results.enter(table, places, Result.Source.ENTERED, figures=figures))
    return table


def test_the_example_follows_what_is_typed_for_organisers_only(spring, owner):
    path = reverse("scoring_example", args=[spring.club.slug])
    assert path in owner.open("season_settings", spring).html
    page = owner.client.get(path, {"table_size": 2, "ladder": "5 1", "per_thirty_ones": "2"}).text
    assert "2 for 1 hand of 31" in page
    assert "<b>3</b>" in page
    assert "comes back" in owner.client.get(path, {"table_size": 99}).text
    assert Person(spring.club, "member").client.get(path).status_code == 403


def test_cards_the_season_and_the_data_download_have_the_figures(spring, owner, players):
    table = ann_wins_but_bert_has_the_31s(spring, players)
    assert "15 pts" in owner.open("league_table", table).html
    assert "Each 31 earns 5 points." in owner.open("season", spring).html
    assert _membership(players[1])["results"][0]["thirty_ones"] == 3


def test_figures_decide_a_final_only_if_it_has_several_games(spring, players):
    night = ann_wins_but_bert_has_the_31s(spring, players, final=True).night
    assert final_winners(spring) == [players[0].pk]
    night.games = 2
    night.save()
    assert final_winners(spring) == [players[1].pk]
