"""The fault drill's own judgement. The drill itself is a benchmark."""

import pytest

from benchmarks.faults import audit
from benchmarks.faults.guards import GUARDS, Guard
from benchmarks.faults.office import Copy
from tests.server import ROOT

WHOLE = [(1, "first"), (1, "second")]


@pytest.mark.parametrize("name", GUARDS)
def test_each_guard_can_still_be_removed(name):
    guard = GUARDS[name]
    source = (ROOT / guard.path).read_text()
    assert compile(guard.removed_from(source), name, "exec") != compile(source, name, "exec")


def test_a_guard_that_has_moved_stops_the_drill():
    with pytest.raises(SystemExit):
        Guard("a.py", "if stale:", "if False:", "twice").removed_from("if old:")


@pytest.mark.parametrize(
    ("written", "lost_half_twice"),
    [(WHOLE, [0, 0, 0]), ([], [1, 0, 0]), (WHOLE[:1], [0, 1, 0]), (WHOLE * 2, [0, 0, 1])],
)
def test_an_atomic_job_must_be_whole_and_single(written, lost_half_twice):
    assert list(audit.atomic_faults({1}, written).values()) == lost_half_twice


@pytest.mark.parametrize(
    ("copies", "killed_at", "lost_repeated"),
    [
        ([], {}, [1, 0]),
        ([(1, 7, 0)], {}, [0, 0]),
        ([(1, 7, 0), (1, 8, 40)], {7: 0.1}, [0, 0]),
        ([(1, 7, 0), (1, 8, 40)], {}, [0, 1]),
        ([(1, 7, 0), (1, 8, 40)], {8: 40.1}, [0, 1]),  # the wrong worker
        ([(1, 7, 0), (1, 8, 40)], {7: 30}, [0, 1]),  # long afterwards
        ([(1, 7, 0), (2, 7, 0.5), (1, 8, 40)], {7: 0.6}, [0, 1]),  # it had gone on to another
    ],
)
def test_a_mail_may_go_again_only_if_a_kill_cut_it_off(copies, killed_at, lost_repeated):
    found = audit.mail_faults({1}, [Copy(*copy) for copy in copies], killed_at)
    assert list(found.values()) == lost_repeated
