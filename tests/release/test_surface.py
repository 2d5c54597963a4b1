"""A program written against a release keeps working: things may be added, and nothing else."""

from pathlib import Path

import pytest

from tests.release import surface
from tests.server import ROOT

FILES = sorted(Path(__file__).parent.glob("*/surface.txt"))
each_release = pytest.mark.parametrize("file", FILES, ids=lambda file: file.parent.name)


def report(faults):
    if faults := list(faults):
        pytest.fail("\n".join([f"Broken since the release: {len(faults)}", *faults]), pytrace=False)


@each_release
def test_every_route_keeps_its_name_and_address(file):
    now = surface.routes()
    report(route for route in surface.facts(file, "route") if route not in now)


@each_release
def test_every_command_keeps_its_flags(file):
    lines = surface.facts(file, "command")
    report(fault for line in lines for fault in surface.broken_command(line))


@each_release
def test_every_environment_variable_is_still_read(file):
    now = surface.variables(ROOT)
    report(name for name in surface.facts(file, "variable") if name not in now)


@each_release
def test_every_module_imports_and_keeps_its_names_and_arguments(file):
    report(surface.broken_names(file.read_text(encoding="utf-8").splitlines()))


@pytest.mark.parametrize(
    ("now", "fits"),
    [
        ("game, seat=, *, now", True),
        ("game, seat=, more=, *, now, other=", True),
        ("game=, seat=, now=", True),
        ("game, seat=, *more, now, **others", True),
        ("game, *, now", False),
        ("table, seat=, *, now", False),
        ("seat, game=, *, now", False),
        ("game, more=, seat=, *, now", False),
        ("game, seat, *, now", False),
        ("game, *, seat=, now", False),
        ("game, /, seat=, *, now", False),
        ("game, seat=, *, now, other", False),
        ("game, seat=", False),
    ],
)
def test_arguments_may_only_be_added_or_made_optional(now, fits):
    assert surface.accepts(now, "game, seat=, *, now") is fits
