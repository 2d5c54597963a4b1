"""Rating models on players of known strength: python -m benchmarks.ratings

Each club's players are Steady with slips, some more often than others, so their true order is
known. They play real games, and every model rates the same results.
"""

import argparse
import statistics
import sys
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, product
from random import Random
from typing import Any

from openskill import models

from games.bots import steady
from games.bots.selfplay import Chooser, play_out
from games.engine import Action, Rules, View, new_game
from games.stats.rating import CERTAIN_ENOUGH, LISTED_FROM, POINTS_PER_MU, Skill

MODELS = {
    "PlackettLuce": models.PlackettLuce(),
    "BradleyTerryFull": models.BradleyTerryFull(),
    "BradleyTerryPart": models.BradleyTerryPart(),
    "BradleyTerryPart, whole table": models.BradleyTerryPart(window_size=8),
    "ThurstoneMostellerFull": models.ThurstoneMostellerFull(),
    "ThurstoneMostellerPart, whole table": models.ThurstoneMostellerPart(window_size=8),
}
PLAYERS, MOST_SLIPS = 16, 0.2  # player 0 never slips, and is the strongest
SIZES = {2: 6, 3: 5, 4: 5, 6: 3, 9: 1}
SAME = 1e-9

Result = tuple[list[int], list[int]]  # the players, and their places


def slipping(player: int) -> Chooser:
    def choose(view: View, rng: Random) -> Action:
        slips = rng.random() < MOST_SLIPS * player / (PLAYERS - 1)
        return rng.choice(view.legal) if slips else steady.choose(view, rng)

    return choose


def club(games: int, rng: Random) -> Iterator[Result]:
    """Some play far more often than others, whatever their strength."""
    keenness = [rng.choice((1, 3, 9)) for _ in range(PLAYERS)]
    for size in rng.choices(list(SIZES), list(SIZES.values()), k=games):
        table = sorted(range(PLAYERS), key=lambda each: rng.expovariate(keenness[each]))[:size]
        rng.shuffle(table)
        *_, last = play_out(new_game(Rules(), size), [slipping(each) for each in table], rng)
        yield table, [place or 0 for place in last.state.places]


def rate(model: Any, skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    rated = model.rate([[model.rating(*skill)] for skill in skills], ranks=list(places))
    return [Skill(player.mu, player.sigma) for (player,) in rated]


def after(model: Any, results: Sequence[Result]) -> list[Skill]:
    skills = [Skill()] * PLAYERS
    for table, places in results:
        rated = rate(model, [skills[each] for each in table], places)
        for player, skill in zip(table, rated, strict=True):
            skills[player] = skill
    return skills


def finishes(seats: int) -> Iterator[list[int]]:
    """Every way to finish, best first: each seat ties with the one before it, or does not."""
    for ties in product((False, True), repeat=seats - 1):
        places = [1]
        for tied in ties:
            places.append(places[-1] if tied else len(places) + 1)
        yield places


def gains(model: Any, places: Sequence[int]) -> list[float]:
    rated = rate(model, [Skill()] * len(places), places)
    return [(skill.mu - Skill().mu) * POINTS_PER_MU for skill in rated]


def fair(model: Any, places: list[int]) -> bool:
    """Among newcomers: a better place gains more, and a tie lies between the places it covers."""
    got, untied = gains(model, places), gains(model, range(1, len(places) + 1))
    in_order = all(
        abs(more - less) < SAME if place == below else more > less + SAME
        for (place, more), (below, less) in pairwise(zip(places, got, strict=True))
    )
    return in_order and all(
        untied[place - 1] > gain > untied[place + places.count(place) - 2]
        for place, gain in zip(places, got, strict=True)
        if places.count(place) > 1
    )


def in_true_order(skills: Sequence[Skill]) -> float:
    return statistics.mean(strong.mu > weak.mu for strong, weak in combinations(skills, 2))


def mean_and_error(shares: Sequence[float]) -> str:
    return f"{statistics.mean(shares):.1%} ± {statistics.stdev(shares) / len(shares) ** 0.5:.1%}"


def report(name: str, clubs: Sequence[Sequence[Result]]) -> str:
    model, games = MODELS[name], len(clubs[0])
    ways = [places for seats in range(2, 10) for places in finishes(seats)]
    unfair = sum(not fair(model, places) for places in ways)
    swing = max(abs(gain) for places in ways for gain in gains(model, places))
    early, late = (
        mean_and_error([in_true_order(after(model, results[:count])) for results in clubs])
        for count in (games // 4, games)
    )
    return (
        f"{name}: unfair in {unfair} of {len(ways)} finishes; largest first change {swing:.0f}; "
        f"pairs in true order {early} after {games // 4} games, {late} after {games}\n"
    )


def leaders(name: str, clubs: Sequence[Sequence[Result]]) -> str:
    """Who tops the leaderboard, looked at every ten games once anyone is established."""
    tops: dict[str, list[tuple[int, bool]]] = {"by rating": [], "established first": []}
    for results, count in product(clubs, range(10, len(clubs[0]) + 1, 10)):
        skills = after(MODELS[name], results[:count])
        played = [player for table, _ in results[:count] for player in table]
        listed = [each for each in range(PLAYERS) if played.count(each) >= LISTED_FROM]
        if established := [each for each in listed if skills[each].sigma <= CERTAIN_ENOUGH]:
            for order, field in zip(tops, (listed, established), strict=True):
                top = max((skills[each].mu, each) for each in field)[1]
                tops[order].append((top + 1, skills[top].provisional))
    return "".join(
        f"Leaderboard {order}: the leader is provisional {sum(new for _, new in seen)} times in "
        f"{len(seen)}, and their true rank is {statistics.mean(rank for rank, _ in seen):.1f}\n"
        for order, seen in tops.items()
        if seen
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clubs", type=int, default=12)
    parser.add_argument("--games", type=int, default=160, help="in each club")
    parser.add_argument("--seed", type=int, default=31)
    options = parser.parse_args()
    rng = Random(options.seed)
    clubs = [list(club(options.games, rng)) for _ in range(options.clubs)]
    tied = statistics.mean(len(set(places)) < len(places) for each in clubs for _, places in each)
    sys.stdout.write(f"{tied:.0%} of {options.clubs * options.games:,} games had a tie\n")
    for name in MODELS:
        sys.stdout.write(report(name, clubs))
    sys.stdout.write(leaders("BradleyTerryPart, whole table", clubs))


if __name__ == "__main__":
    main()
