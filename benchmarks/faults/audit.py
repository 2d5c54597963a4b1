"""Whether every job was done, and done once."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from benchmarks.faults.office import Copy

# Seconds. Within this a worker has recorded a mail as sent, even on a busy machine.
IN_FLIGHT = 2


def atomic_faults(queued: set[int], written: Iterable[Sequence[object]]) -> dict[str, int]:
    """Each writes a first and a second row. One whose commit was in doubt may write neither."""
    rows = Counter((number, half) for number, half in written)
    halves = Counter(number for number, _ in rows)
    return {
        "atomic jobs lost": len(queued - halves.keys()),
        "atomic jobs half done": sum(count == 1 for count in halves.values()),
        "atomic jobs done twice": len({number for (number, _), n in rows.items() if n > 1}),
    }


def mail_faults(
    queued: set[int], copies: Sequence[Copy], killed_at: Mapping[int, float]
) -> dict[str, int]:
    """`killed_at` is by process id. A mail may go again only if its sender died sending it."""
    last_by = {copy.pid: copy for copy in copies}
    cut_off = [copy for pid, copy in last_by.items() if _died_with(copy, killed_at.get(pid))]
    return {
        "mails lost": len(queued - {copy.number for copy in copies}),
        "mails sent again though no kill cut them off": _needless(copies, cut_off),
    }


def _died_with(copy: Copy, killed_at: float | None) -> bool:
    return killed_at is not None and killed_at - copy.at < IN_FLIGHT


def _needless(copies: Sequence[Copy], cut_off: Collection[Copy]) -> int:
    latest = {copy.number: copy for copy in copies}
    return sum(copy != latest[copy.number] and copy not in cut_off for copy in copies)
