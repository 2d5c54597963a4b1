import json
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command

from games.bots import steady
from games.bots.selfplay import play_out, wilson_interval
from games.engine import Rules, new_game
from games.learning import guide


def test_the_page_shows_every_figure_that_the_bot_follows(client):
    page, figures = client.get("/learn/guide/").text, guide.figures()
    ranges = [
        ends for table in figures.knock_with for row in zip(*table, strict=True) for ends in row
    ]
    cells = [f"{ends[0]}–{ends[1]}" if ends else "Wait" for ends in ranges]
    takes = zip(figures.take_from, figures.take_from_on_last_turn, strict=True)
    cells += [str(gain) for both in takes for gain in both]
    cells += [f"{share}%" for row in figures.picked_up for share in row]
    assert [part.partition("<")[0] for part in page.split('<td class="number">')[1:]] == cells
    assert f"would add {figures.take_instead} point" in page
    assert f"a pair as {figures.pair_is_worth} extra" in page


@pytest.mark.slow
def test_a_bot_that_follows_only_the_guide_beats_steady():
    rng, choosers, games = Random(31), [guide.choose, steady.choose], 1200
    ends = (list(play_out(new_game(Rules(), 2), choosers, rng))[-1] for _ in range(games))
    assert wilson_interval(sum(end.state.places[0] == 1 for end in ends), games)[0] > 0.5


def test_the_command_repeats_for_a_seed(tmp_path):
    def made(seed):
        call_command("make_guide", rounds=12, seed=seed, out=tmp_path / "out", stdout=StringIO())
        return guide.Figures(**json.loads((tmp_path / "out").read_text()))

    assert made(1) == made(1) != made(2)
