"""Hypothesis strategies that damage a file's bytes, or its JSON."""

import json

from hypothesis import strategies as st

from tests.records.golden import places

_EDGES = [-1, 0, 1, 2, 7, 8, 9, 2**31, 2**63, -(10**19), 0.5, 1e300, "", "\ud800", "\x1b[2J"]
_JSON = st.recursive(
    st.none() | st.booleans() | st.sampled_from(_EDGES) | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)


@st.composite
def spliced(draw, data):
    start = draw(st.randoms(use_true_random=True)).randrange(len(data))
    return data[:start] + draw(st.binary(max_size=8)) + data[start + draw(st.integers(0, 8)) :]


@st.composite
def mutated(draw, documents):
    """Up to three parts replaced, dropped, doubled or copied from elsewhere."""
    document = _copy(draw(documents))
    rng = draw(st.randoms(use_true_random=True))  # seeded, and even, where Hypothesis favours 0
    for _ in range(draw(st.integers(1, 3))):
        if not (found := list(places(document))):
            break
        part, key = rng.choice(found)
        match draw(st.sampled_from(["replace", "drop", "double", "borrow"])):
            case "replace":
                part[key] = draw(_JSON)
            case "drop":
                del part[key]
            case "double" if isinstance(part, list):
                part.insert(key, _copy(part[key]))
            case _:  # from a part of the same name, so that it is likely to be well formed
                part[key] = _copy(rng.choice([other[k] for other, k in found if k == key]))
    return document


def _copy(value):
    return json.loads(json.dumps(value))
