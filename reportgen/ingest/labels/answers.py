"""A model's answers as it wrote them, or as `--recode` rewrites them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from reportgen.ingest.labels.rules import Rules
from reportgen.ingest.layout.parts import ModelLayout
from reportgen.ingest.model_notices import ModelNotice
from reportgen.tally import Notice


@dataclass(frozen=True, kw_only=True)
class Answers:
    predicted: tuple[str, ...]  # a spelling for each number in the Counts
    of_scores: Mapping[str, str]  # by the spelling in a score's name
    written: frozenset[str]  # the codes of both
    recoded: Mapping[str, str]


def read_answers(
    model: ModelLayout, predicted: Sequence[str], true_codes: Collection[str], rules: Rules, *, is_main: bool
) -> Answers:
    """The main model is the only one beside any baseline, so that `--recode` must be meant for it."""
    scored = model.scores.spellings if model.scores else ()
    new_predicted = _recoded(predicted, true_codes, rules, always=is_main)
    new_scored = _recoded(scored, true_codes, rules, always=is_main and not model.labels)
    predicted = tuple(new_predicted.get(text, text) for text in predicted)
    of_scores = {text: new_scored.get(text, text) for text in scored}
    return Answers(
        predicted=predicted,
        of_scores=of_scores,
        written=frozenset(map(rules.code_of, [*predicted, *of_scores.values()])),
        recoded={**new_scored, **new_predicted},
    )


def recoding_notices(by_model: Sequence[Answers], rules: Rules) -> Iterator[Notice]:
    for position, answers in enumerate(by_model):
        if answers.recoded:
            yield ModelNotice("recoded", {"pairs": sorted(answers.recoded.items())}, model=position)
    used = {rules.code_of(text) for answers in by_model for text in answers.recoded}
    if unused := [old for old in rules.recode if old not in used]:
        yield Notice("nothing_to_recode", {"names": unused})


def _recoded(
    spellings: Collection[str], true_codes: Collection[str], rules: Rules, *, always: bool
) -> Mapping[str, str]:
    """The spellings that change, and what they become.

    Unless `always`, they change only if they show the other coding. Another model or a set of score
    columns may well be in the true labels' own, and swapping its 1 for 0 would ruin it.
    """
    if not rules.recode:
        return {}
    codes = {text: rules.code_of(text) for text in spellings}
    telltales = rules.recode.keys() - rules.recode.values() - set(true_codes)
    if not always and telltales and telltales.isdisjoint(codes.values()):
        return {}
    return {text: rules.recode[code] for text, code in codes.items() if code in rules.recode}
