"""`--cost`, `--prevalence` and `--background`, with the labels that they name."""

from collections.abc import Mapping
from dataclasses import dataclass

from reportgen.errors import InputError, quoted
from reportgen.ingest.labels.true_labels import TrueLabels
from reportgen.options import Amounts, Options


@dataclass(frozen=True, kw_only=True)
class Priorities:
    costs: Mapping[str, float]
    prevalence: Mapping[str, float]
    background: tuple[str, ...]


def read_priorities(options: Options, true: TrueLabels, answers: frozenset[str]) -> Priorities:
    def by_label(amounts: Amounts, option: str) -> dict[str, float]:
        found: dict[str, float] = {}
        for text, amount in amounts:
            label = true.find(text, option, true.labels)
            if found.setdefault(label, amount) != amount:
                raise InputError(f"{option} gives {quoted(label)} two numbers. Give each label once.")
        return dict(sorted(found.items()))

    background = {true.find(text, "--background", true.labels | answers) for text in options.background}
    if background >= true.labels:
        raise InputError("--background names every class, which leaves none to average. Leave one out.")
    prevalence = by_label(options.prevalence, "--prevalence")
    total = sum(prevalence.values())
    if prevalence.keys() == true.labels and abs(total - 1) > 1e-6:
        raise InputError(f"--prevalence names every class, so the shares must add up to 1, not {total:g}.")
    if prevalence.keys() != true.labels and total > 1 - 1e-9:
        raise InputError(f"The shares of --prevalence add up to {total:g}, which leaves none for the others.")
    return Priorities(
        costs=by_label(options.cost, "--cost"), prevalence=prevalence, background=tuple(sorted(background))
    )
