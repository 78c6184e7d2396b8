"""What a column's name says about its contents."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from reportgen.text import plain


@dataclass(frozen=True)
class LabelKind:
    """True or predicted labels, and the names that a column of them goes by."""

    meaning: str
    option: str
    tiers: tuple[frozenset[str], ...]  # from the surest names to the last resort

    def is_named_by(self, name: str) -> bool:
        return any(plain(name) in tier for tier in self.tiers)


def _with_nouns(*stems: str) -> frozenset[str]:
    nouns = ("", "label", "labels", "class", "classes", "category", "y", "value", "intent", "tag")
    return frozenset(name for stem in stems for noun in nouns for name in (stem + noun, noun + stem))


TRUE = LabelKind(
    "true labels",
    "--true",
    (
        _with_nouns("true", "truth", "groundtruth", "gt", "gold", "actual", "actuals", "target", "targets")
        | _with_nouns("obs", "observed", "expected", "reference", "references")
        | {"ytest", "yval", "correctlabel", "correctclass", "reallabel", "realclass"},
        frozenset({"label", "labels", "class", "y", "labelid", "labelids"}),
    ),
)
PREDICTED = LabelKind(
    "predictions",
    "--pred",
    (_with_nouns("pred", "preds", "predict", "predicted", "prediction", "predictions") | {"yhat"},),
)
_SQL_COUNT = re.compile(r"\s*count(_star)?\s*\(.*\)\s*", re.IGNORECASE)
_ID_WORDS = frozenset({"id", "uid", "uuid", "guid", "file", "filename", "fname", "filepath", "path", "url"})
_RUN_WORDS = frozenset(
    {"model", "system", "arm", "method", "variant", "algorithm", "classifier", "version", "prompt"}
    | {"run", "seed", "trial", "experiment", "repeat", "repetition"}
    | {"epoch", "checkpoint", "ckpt", "step", "iteration"}
)
# An id of one of these is not the id of a row.
_KIND_WORDS = frozenset(
    {"label", "class", "category", "intent", "tag"}
    | {"target", "true", "gold", "pred", "predicted", "prediction"}
    | {"fold", "split", "batch", "shard", "job", "task", "dataset", "config", "token", "input"}
)
_PROBABILITY_WORDS = frozenset(
    {"probability", "probabilities", "prob", "probs", "proba", "probas", "softmax", "confidences"}
)
_ANY_SCORE_WORDS = frozenset({"score", "scores", "topk", "output", "outputs"})
_LOGIT_WORDS = frozenset({"logit", "logits", "logprob", "logprobs", "rawprediction", "decision"})
_SCORE_WORDS = (_PROBABILITY_WORDS, _ANY_SCORE_WORDS, _LOGIT_WORDS)  # from the most wanted
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+")
_INDEX = re.compile(r"\s*|Unnamed: \d+|__index_level_\d+__")


def is_index(name: str) -> bool:
    """Whether it is what pandas or R calls a column of row numbers."""
    return bool(_INDEX.fullmatch(name))


def is_surely_count(name: str) -> bool:
    return plain(name) in ("count", "n", "freq") or bool(_SQL_COUNT.fullmatch(name))


def is_count(name: str) -> bool:
    """pandas and Polars call a count by names that a feature may have too."""
    return is_surely_count(name) or plain(name) in ("size", "len")


def is_row_number(name: str) -> bool:
    return plain(name) in ("index", "idx", "row", "rownumber", "rownum", "inst")


def is_id(name: str) -> bool:
    """Whether it is like id, image_id, PassengerId or file_name, and not like class_id or run_id."""
    words = _words(name)
    if not words or _RUN_WORDS.intersection(words) or _KIND_WORDS.intersection(words):
        return False
    if words[-1] == "name":
        return len(words) > 1 and words[-2] in ("file", "image", "img")
    return (
        words[0] == "id" or words[-1] in _ID_WORDS or plain(name) in ("qid", "imageid") or is_row_number(name)
    )


def tells_runs_apart(name: str) -> bool:
    """Whether it is like model, seed, run_id or model_name."""
    words = [
        word for word in _words(name) if word not in ("id", "name", "no", "number", "idx", "index", "path")
    ]
    return bool(words) and words[-1] in _RUN_WORDS


def score_cell_rank(name: str) -> int | None:
    """0 for a name like `probabilities`, more for less sure names of scores, and None for any other."""
    words = set(_words(name))
    ranks = [rank for rank, known in enumerate(_SCORE_WORDS) if words & known or plain(name) in known]
    is_anothers = words & {"old", "baseline", "teacher", "true", "gold", "soft", "token", "attention"}
    return max(ranks) if ranks and not is_anothers else None


def suggests_logits(affixes: str) -> bool:
    """Whether what stands around the labels in some columns' names is like logit_ or _score."""
    telling_words = (_ANY_SCORE_WORDS | _LOGIT_WORDS) - {"output", "outputs"}
    return not telling_words.isdisjoint(_words(affixes))


def _words(name: str) -> list[str]:
    return [word.casefold() for word in _WORD.findall(name)]


def wanted_columns_named(cells: Sequence[str], asked: Collection[str]) -> int:
    """How much a row looks like the header. `asked` holds the names that options give."""
    names = {plain(cell) for cell in cells}
    asked_names = {plain(name) for name in asked} - {""}
    others = names - asked_names
    recognised = sum(any(others & tier for tier in kind.tiers) for kind in (TRUE, PREDICTED))
    if recognised == 1 and "true" in names:
        recognised = 0  # on its own, "true" is far more often a value than a name
    return len(names & asked_names) + recognised
