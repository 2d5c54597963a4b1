"""What big and hostile spreadsheets cost to read, on Linux. Run: python -m benchmarks.sheets

Each is opened and understood by a new process that may take 200 MB. Words after the command
choose files by name.
"""

import json
import os
import re
import resource
import subprocess
import sys
import threading
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

MB = 1024 * 1024
MOST_SECONDS, MOST_MB = 3, 200


def resident(process: object, field: str) -> float:
    found = re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{process}/status").read_text())
    return int(found[1]) / 1024 if found else 0


def cpu_seconds() -> float:
    """With the reader's. Unlike the clock, this says little about how busy the machine is."""
    return sum(os.times()[:4])


def measure(path: str) -> None:
    """Stands in for the site, with a thread that wakes as often as a move might."""
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MB * MB, MOST_MB * MB))
    from leagues.sheets.files import open_book
    from leagues.sheets.reader import understand
    from leagues.sheets.sheet import Unreadable

    delays = [0.0]

    def move() -> None:
        while True:
            asleep = perf_counter()
            sleep(0.005)
            delays.append(perf_counter() - asleep - 0.005)

    threading.Thread(target=move, daemon=True).start()
    before, started, used = resident("self", "VmRSS"), perf_counter(), cpu_seconds()
    data = Path(path).read_bytes()
    try:
        reading = understand(open_book(data))
        outcome = reading.problem or f"read {len(reading.lines):,} rows as {reading.choices.layout}"
    except Unreadable as refusal:
        outcome = str(refusal)
    seconds, cpu = perf_counter() - started, cpu_seconds() - used
    # The reader has ended before its rows are loaded. Until then the site holds only the file.
    reader = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024 + len(data) / MB
    site = resident("self", "VmHWM") - before
    print(json.dumps([seconds, cpu, reader, site, max(delays) * 1000, outcome]))


def main(words: list[str]) -> None:
    from benchmarks.sheet_files import FILES

    missed = []
    print(f"{'':32}{'KB':>6}{'s':>6}{'CPU s':>6}{'reader MB':>10}{'site MB':>8}{'delay ms':>9}")
    for name, make in FILES.items():
        if words and not any(word in name for word in words):
            continue
        with TemporaryDirectory() as folder:
            path = Path(folder, "sheet")
            size = path.write_bytes(make()) / 1024
            command = [sys.executable, "-m", "benchmarks.sheets", "--measure", str(path)]
            printed = subprocess.run(command, capture_output=True, check=True).stdout
        seconds, cpu, reader, site, delay, outcome = json.loads(printed)
        figures = f"{size:6.0f}{seconds:6.2f}{cpu:6.2f}{reader:10.0f}{site:8.0f}{delay:9.0f}"
        print(f"{name:32}{figures}  {outcome[:70]}", flush=True)
        if seconds > MOST_SECONDS or max(reader, site) > MOST_MB:
            missed.append(name)
    if missed:
        sys.exit(f"Over {MOST_SECONDS} s or {MOST_MB} MB: {', '.join(missed)}")


if __name__ == "__main__":
    measure(sys.argv[2]) if sys.argv[1:2] == ["--measure"] else main(sys.argv[1:])
