"""The values of a column of slices."""

from collections.abc import Sequence

import numpy as np

from reportgen.ingest.spelling import canonical, is_number, looks_missing, natural_key
from reportgen.sums import Ints


def slice_values(spellings: Sequence[str]) -> tuple[tuple[str | None, ...], Ints]:
    """The distinct values in order, with None for missing ones last, and each spelling's place there."""
    texts = [canonical(text) for text in spellings]
    filled = {text for text in texts if text}
    ordinary = {text for text in filled if not looks_missing(text)}
    # Among words, NA may be a region and None a category.
    values = sorted(ordinary if all(map(is_number, ordinary)) else filled, key=natural_key)
    position = {value: place for place, value in enumerate(values)}
    return (*values, None), np.array([position.get(text, len(values)) for text in texts])
