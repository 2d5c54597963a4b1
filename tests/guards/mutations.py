"""Input that is nearly right, which reaches further than noise does."""

import copy
import os

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

AWKWARD = [None, True, -1, 0, 1, 2, 13, 2**63, 10**99, 0.5, 1e308, "", " ", "\0", "\ud800", "²"]
JSON = st.recursive(
    st.sampled_from(AWKWARD) | st.integers() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=6,
)


def examples(count):
    """The same ones on every run. FUZZ=100 tries a hundred times as many, and new ones."""
    times = int(os.environ.get("FUZZ", "1"))
    return settings(
        max_examples=count * times,
        derandomize=times == 1,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


@st.composite
def spliced(draw, whole, pieces):
    """Text or bytes with a few stretches replaced."""
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(whole)))
        whole = whole[:at] + draw(pieces) + whole[at + draw(st.integers(0, 6)) :]
    return whole


@st.composite
def altered(draw, document, keys, values):
    """A JSON document with a few values, at any depth, replaced, added or removed."""
    document = copy.deepcopy(document)
    for _ in range(draw(st.integers(1, 3))):
        holder = draw(st.sampled_from(list(_holders(document))))
        own = list(holder) if isinstance(holder, dict) else list(range(len(holder)))
        change = draw(st.sampled_from(["replace", "remove", "add"])) if own else "add"
        if change == "replace":
            holder[draw(st.sampled_from(own))] = copy.deepcopy(draw(values))
        elif change == "remove":
            del holder[draw(st.sampled_from(own))]
        elif isinstance(holder, dict):
            holder[draw(keys)] = copy.deepcopy(draw(values))
        else:
            holder.insert(draw(st.integers(0, len(own))), copy.deepcopy(draw(values)))
    return document


def _holders(value):
    if isinstance(value, dict | list):
        yield value
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _holders(inner)
