"""The columns and settings behind the figures, in words, so that nothing is guessed silently."""

from collections.abc import Iterator

from reportgen.render.wording.terms import Terms

_AMOUNTS_NAMED = 10


def word_origin(terms: Terms) -> Iterator[str]:
    say, translator, tally = terms.say, terms.translator, terms.evaluation.tally
    origin, settings = tally.models[0].origin, tally.settings
    parts = [
        (say("true labels"), origin.true),
        (say("predictions"), origin.predicted),
        (say("baseline"), origin.baseline),
        (say("counts"), origin.count),
        (say("weights"), origin.weight),
        (say("scores"), origin.scores),
        (say("confidence"), origin.confidence),
        (say("true labels paired by"), origin.truth_id),
        (say("baseline paired by"), origin.baseline_id),
        (say("models"), origin.models),
        (say("folds"), origin.fold),
        (say("runs"), origin.run),
        (say("slices"), origin.by),
        (say("examples"), origin.examples),
    ]
    used = [
        say("{role}: {columns}", role=part, columns=translator.quote_some(columns))
        for part, columns in parts
        if columns
    ]
    if used:
        yield say("Columns used – {columns}.", columns=translator.join(used, "; "))
    if origin.config_file:
        yield say("Options come from {file}.", file=translator.quote(origin.config_file))
    if origin.truth_file and origin.truth_id:
        yield say("True labels come from {file}.", file=translator.quote(origin.truth_file))
    elif origin.truth_file:
        yield say(
            "True labels come from {file}, paired by position.", file=translator.quote(origin.truth_file)
        )
    if settings.where:
        filters = translator.quote_some(["=".join(pair) for pair in settings.where])
        yield say("Only rows with {filters} were kept.", filters=filters)
    if settings.threshold is not None and origin.scored_class is not None:
        yield say(
            "The prediction is {label} where its score is at least {threshold}.",
            label=terms.label(origin.scored_class),
            threshold=terms.numbers.plain(settings.threshold, 15),
        )
    elif origin.scores and not origin.predicted and terms.is_multilabel:
        yield _word_thresholds(terms)
    elif origin.scores and not origin.predicted:
        yield say("The prediction is the class with the highest score.")
    if settings.grades:
        grades = list(settings.grades)
        shown = grades if len(grades) <= _AMOUNTS_NAMED else [*grades[:2], "…", grades[-1]]
        yield say(
            "Grades, from the lowest: {grades}.",
            grades=translator.join(list(map(translator.quote, shown)), ", "),
        )
    if settings.cost:
        costs = [(label, terms.numbers.amount(cost)) for label, cost in settings.cost.items()]
        yield say("A missed row costs {amounts}; any other costs 1.", amounts=_by_label(terms, costs))
    if settings.background:
        labels = translator.quote_some(settings.background)
        yield say(
            "Macro, weighted and micro averages leave out {labels}, whose rows still count.", labels=labels
        )
    if settings.prevalence:
        shares = [
            (label, terms.numbers.plain(100 * share) + "%") for label, share in settings.prevalence.items()
        ]
        yield say("Classes are reweighted to a share of {amounts}.", amounts=_by_label(terms, shares))
    if tally.weighted:
        matrix = terms.model.matrix
        yield say(
            "All figures are weighted. Rows: {rows}; total weight: {weight}; intervals use "
            "an effective size of {size}.",
            rows=terms.numbers.amount(matrix.rows),
            weight=terms.numbers.amount(matrix.total_weight),
            size=terms.numbers.amount(round(matrix.effective_rows)),
        )


def _word_thresholds(terms: Terms) -> str:
    settings, plain = terms.evaluation.tally.settings, terms.numbers.plain
    common = terms.say(
        "A label is predicted where its score is at least {threshold}.",
        threshold=plain(settings.threshold or 0, 15),
    )
    own = [(label, plain(value, 15)) for label, value in settings.label_thresholds.items()]
    return terms.translator.join(
        [common, terms.say("Exceptions: {amounts}.", amounts=_by_label(terms, own)) if own else ""]
    )


def _by_label(terms: Terms, amounts: list[tuple[str, str]]) -> str:
    named = [
        terms.say("{amount} for {label}", amount=amount, label=terms.translator.quote(label))
        for label, amount in amounts[:_AMOUNTS_NAMED]
    ]
    return terms.translator.listing(named, len(amounts) - len(named))
