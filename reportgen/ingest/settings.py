"""The options that shape a report's figures, which a saved report is checked against."""

from reportgen.ingest.labels.priorities import Priorities
from reportgen.ingest.layout.parts import Layout
from reportgen.ingest.sources.inputs import Inputs
from reportgen.options import Options
from reportgen.tally import Settings


def settings_of(inputs: Inputs, layout: Layout, priorities: Priorities, options: Options) -> Settings:
    threshold = layout.models[0].threshold
    return Settings(
        ignore=sorted(options.ignore),
        names=dict(inputs.names),
        only_true_classes=bool(options.only_true_classes),
        ignore_case=bool(options.ignore_case),
        exact_labels=bool(options.exact_labels),
        weighted=layout.weight is not None,
        threshold=threshold.value if threshold else None,
        score_of=options.score_of,
        scores_are=options.scores_are,
        classes=list(inputs.classes),
        recode=[list(pair) for pair in options.recode],
        where=[list(pair) for pair in options.where],
        betas=list(options.betas),
        metric=options.metric or ("cost" if priorities.costs else None),
        cost=dict(priorities.costs),
        prevalence=dict(priorities.prevalence),
        background=list(priorities.background),
    )
