"""What a player is told at each turn of an untidy evening."""

from datetime import UTC, datetime

from django.urls import reverse

from games.services import absence
from tests.leagues.tournaments.evening import Evening, browser, people_at


def test_before_the_deal_the_deadline_is_shown_and_there_is_nothing_to_watch(clock):
    evening = Evening(clock, 3).start()
    [game] = evening.games()
    page = evening.page()
    assert "Players are sitting down" in page
    assert 'data-left="90"' in page
    assert "Watch a table" not in page
    assert "It starts by " in browser(evening.players[0]).get(game.get_absolute_url()).text

    evening.sit()
    page = evening.page()
    assert "Players are sitting down" not in page
    assert "Watch a table" in page


def test_whoever_missed_the_deal_is_marked_while_the_game_goes_on(clock):
    evening = Evening(clock, 3).start()
    assert "<small>Away" not in evening.page()
    clock.return_value = evening.now.due_at
    evening.sit(absent=evening.players[:1])
    evening.tick()
    page = evening.page()
    assert page.count("<small>Away") == 1
    assert f"{evening.players[0].name}</bdi><small>Away" in page


def test_resigning_in_a_knock_out_promises_no_next_table_and_the_final_is_named(clock):
    evening = Evening(clock, 6, format="cup").start()
    evening.sit()
    game = evening.games()[0]
    quitter = people_at(game)[0]
    absence.resign(game.id, quitter.pk, 1)
    page = evening.page(quitter)
    assert "You are still in" not in page
    assert "Its result decides who goes through" in page
    assert "the better seed goes through" in page
    assert '"big">Round 1<' in page

    evening.finish_games()
    evening.wait()
    assert '"big">The final<' in evening.page()


def test_withdrawing_in_mid_game_says_that_the_game_still_counts(clock):
    evening = Evening(clock, 3).start()
    evening.sit()
    first, second, _ = evening.players
    assert "still counts" in evening.post(first, "tournament_withdraw").text
    evening.finish_games()
    assert "still counts" not in evening.post(second, "tournament_withdraw").text


def test_a_summary_leads_back_and_offers_a_rematch_only_after_the_podium(clock):
    evening = Evening(clock, 3, rounds=2).start()
    [game] = evening.games()
    evening.play_round()
    player, summary = browser(evening.players[0]), reverse("game_summary", args=[game.id])
    page = player.get(summary).text
    assert f'href="{evening.url()}">Back to the tournament' in page
    assert "Play again" not in page

    evening.play_out()
    assert "Play again" in player.get(summary).text


def test_a_slow_game_ends_with_time_called_and_not_with_closing_time(clock):
    evening = Evening(clock, 3).start()
    [game] = evening.games()
    evening.sit()
    evening.wait()
    evening.wait()
    page = browser(evening.players[0]).get(game.get_absolute_url()).text
    assert "Time was called" in page
    assert "closing time" not in page


def test_while_it_waits_for_more_it_says_for_how_long(clock):
    clock.return_value = datetime(2031, 1, 7, 18, tzinfo=UTC)
    assert "called off at 20:05" in Evening(clock, 2).start().page()
