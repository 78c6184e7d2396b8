"""The options that shape a report's figures, which a saved report is checked against."""

from dataclasses import replace

from reportgen.ingest.labels.label_map import LabelMap
from reportgen.ingest.sources.inputs import Inputs
from reportgen.options import Options
from reportgen.parsing import parse_options
from reportgen.tally import Settings

_INHERITED = ("ignore", "only_true_classes", "ignore_case", "exact_labels", "prevalence", "background")


def settings_of(inputs: Inputs, labels: LabelMap, options: Options, *, weighted: bool) -> Settings:
    priorities = labels.priorities
    default_metric = None
    if priorities.costs:
        default_metric = "cost"
    elif labels.grades:
        default_metric = "quadratic_kappa"
    return Settings(
        ignore=sorted(options.ignore),
        names=dict(inputs.names),
        only_true_classes=bool(options.only_true_classes),
        ignore_case=bool(options.ignore_case),
        exact_labels=bool(options.exact_labels),
        weighted=weighted,
        threshold=None,  # which is the described model's, once that is known
        score_of=options.score_of,
        scores_are=options.scores_are,
        classes=list(inputs.classes),
        recode=[list(pair) for pair in options.recode],
        where=[list(pair) for pair in options.where],
        betas=list(options.betas),
        metric=options.metric or default_metric,
        cost=dict(priorities.costs),
        prevalence=dict(priorities.prevalence),
        background=list(priorities.background),
        grades=dict(labels.grades),
        label_thresholds={label: value for label, value in options.threshold if label is not None},
    )


def as_first_stored(inputs: Inputs, options: Options) -> tuple[Inputs, Options]:
    """Stored reports cannot be read in another way, so what the options leave open is as they had it."""
    stored = inputs.stored[0].report.settings
    stored_options = parse_options({name: stored.get(name) for name in _INHERITED})
    inherited = {name: getattr(options, name) or getattr(stored_options, name) for name in _INHERITED}
    where = options.where or tuple((column, value) for column, value in stored["where"])
    return replace(inputs, names=inputs.names or stored["names"]), replace(options, where=where, **inherited)
