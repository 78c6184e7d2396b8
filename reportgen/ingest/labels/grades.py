"""`--ordinal`: the place of each label on the scale."""

from collections.abc import Collection
from typing import NamedTuple

from reportgen.errors import InputError, listed
from reportgen.ingest.labels.true_labels import TrueLabels
from reportgen.ingest.limits import MAX_GRADES
from reportgen.ingest.spelling import is_number, natural_key, with_decimal_point


class Orders(NamedTuple):
    """The labels as each of these lists them. An earlier one wins."""

    classes: list[str]
    names: list[str]
    categories: list[str]


def read_grades(labels: Collection[str], true: TrueLabels, orders: Orders) -> dict[str, float]:
    """Each label's place on the scale, from the lowest.

    Numbers stand at their values, and words a step apart, whether they occur or not.
    """
    numbers = {
        label: float(text)
        for label in labels
        if is_number(text := with_decimal_point(label)) and abs(float(text)) < 1e15
    }
    if true.labels <= numbers.keys():
        grades = dict(sorted(numbers.items(), key=lambda pair: (pair[1], pair[0])))
    else:
        first_given = orders.classes or orders.names or orders.categories
        order = list(dict.fromkeys(first_given))
        if unplaced := sorted(true.labels - set(order), key=natural_key):
            raise InputError(
                f"--ordinal needs the order of the grades, and is not told where {listed(unplaced, 8)} "
                "stand. List every grade from the lowest with --classes A,B,C."
            )
        grades = {label: float(place) for place, label in enumerate(order)}
    if len(grades) > MAX_GRADES:
        raise InputError(
            f"--ordinal takes up to {MAX_GRADES:,} grades, and there are {len(grades):,}. Round them first."
        )
    return grades
