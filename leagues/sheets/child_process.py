"""The process that `isolation` starts: a file goes in, and a dumped Book comes out."""

import os
import sys
import threading
import time

from leagues.sheets.isolation import REFUSED, TOO_HEAVY, WORKBOOKS
from leagues.sheets.sheet import Unreadable
from leagues.sheets.tidying import NOT_A_SHEET

MAX_MEMORY = 150 * 1024 * 1024
MAX_CPU_SECONDS = 10  # in case the site is killed, and so cannot end this

if sys.platform == "win32":
    import ctypes

    def peak_memory() -> int:
        # PROCESS_MEMORY_COUNTERS: two 32-bit numbers, and then sizes, of which the peak is first.
        counters = (ctypes.c_size_t * 10)()
        ctypes.windll.kernel32.K32GetProcessMemoryInfo(
            ctypes.c_void_p(-1), counters, ctypes.sizeof(counters)
        )
        return int(counters[8 // ctypes.sizeof(ctypes.c_size_t)])

else:
    import resource

    def peak_memory() -> int:
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        return peak if sys.platform == "darwin" else peak * 1024


def restrain() -> None:
    if sys.platform != "win32":
        os.nice(2)  # moves go first
        _lower(resource.RLIMIT_CORE, 0)
        _lower(resource.RLIMIT_CPU, MAX_CPU_SECONDS)
    if sys.platform == "linux":
        _lower(resource.RLIMIT_DATA, MAX_MEMORY)
    else:
        threading.Thread(target=watch_memory, daemon=True).start()


def _lower(limit: int, most: int) -> None:
    hard = resource.getrlimit(limit)[1]
    most = most if hard == resource.RLIM_INFINITY else min(most, hard)
    resource.setrlimit(limit, (most, most))


def watch_memory() -> None:
    """For systems that enforce no such limit. Calamine lets other threads run while it reads."""
    while peak_memory() < MAX_MEMORY:
        time.sleep(0.005)
    os._exit(1)


def dumped(data: bytes, encoding: str) -> bytes:
    # Each reader is imported only if it is needed, as this process starts anew for every file.
    if not data.startswith(WORKBOOKS):
        from leagues.sheets.delimited import read_text

        return read_text(data, encoding).dump()
    from leagues.sheets.workbook import read_workbook

    try:
        return read_workbook(data).dump()
    except (Unreadable, MemoryError):
        raise
    except BaseException:  # damage fails in the zip, the XML or anywhere after, even as a panic
        raise Unreadable(NOT_A_SHEET) from None


def main(encoding: str) -> int:
    restrain()
    try:
        sys.stdout.buffer.write(dumped(sys.stdin.buffer.read(), encoding))
    except Unreadable as refusal:
        sentence = str(refusal)
    except MemoryError:
        sentence = TOO_HEAVY
    else:
        return 0
    sys.stdout.buffer.write(sentence.encode())
    return REFUSED


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
