"""In a process of its own, since it changes how the interpreter collects."""

import subprocess
import sys

from hosting.server.garbage import THOROUGH_EVERY
from tests.server import ROOT

COUNT_COLLECTIONS = """
import gc, weakref
from hosting.server import garbage

class Knot:
    def __init__(self):
        self.itself = self

def collections_to_free(knot):
    for count in range(1000):
        if knot() is None:
            return count
        gc.collect()

garbage.collect_in_short_pauses()
gc.disable()
kept = Knot()
survivor = weakref.ref(kept)
print(collections_to_free(weakref.ref(Knot())))
del kept
print(collections_to_free(survivor))
"""


def test_new_garbage_goes_at_once_and_a_survivor_at_the_next_thorough_collection():
    said = subprocess.check_output([sys.executable, "-c", COUNT_COLLECTIONS], cwd=ROOT, text=True)
    assert said.split() == ["1", str(THOROUGH_EVERY - 1)]
