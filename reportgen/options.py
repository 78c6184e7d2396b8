"""Every option, declared once for the command, the API and the manual."""

import glob
import os
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from itertools import combinations
from typing import Any

from reportgen.errors import InputError, listed, quoted, typed

COMMON = "Options"
GROUPS = (COMMON, "Output", "Columns", "Labels", "Scores", "Metrics", "Several models", "Other tasks")
DEFAULT_OUTPUT = "report.html"
LANGUAGES = ("en", "pl")
THEMES = ("auto", "light", "dark")
SECTIONS = (
    *("ranking", "history", "strengths", "overview", "comparison", "grades", "levels", "folds", "runs"),
    *("classes", "positive", "averages", "scores", "thresholds", "slices", "examples", "glossary", "data"),
)
QUOTINGS = ("standard", "backslash", "none")
KINDS_OF_SCORES = ("probabilities", "logits", "ranks")
DEFAULT_BETAS = (0.5, 2.0)
MAX_BETAS = 8
MAX_COST, MIN_SHARE = 1e12, 1e-12
CONTRADICTIONS = [
    ("exact_labels", "ignore_case"),
    ("score", "confidence"),
    ("matrix", "where"),
    ("id", "no_ids"),
    ("count", "no_counts"),
    ("matrix", "no_header"),
    ("matrix", "models"),
    ("matrix", "fold"),
    ("matrix", "run"),
    ("hierarchy", "path_separator"),
]
# Options that name a column on the command line, and take its values in `evaluate`.
TAKE_ONE_ARRAY = ("weight", "count", "baseline_pred", "score", "confidence", "id", "models", "fold", "run")
TAKE_SEVERAL_ARRAYS = ("by", "examples")
TAKE_A_FILE = ("truth_file", "names", "classes", "hierarchy", "baseline", "note", "config")

# A path on the command line; the API also takes frames, arrays and mappings.
Data = Any
Pairs = tuple[tuple[str, str], ...]
Amounts = tuple[tuple[str, float], ...]
Thresholds = tuple[tuple[str | None, float], ...]  # None stands for every label


def _option(group: str, metavar: str | None, text: str, default: object = None) -> Any:
    return field(default=default, metadata={"group": group, "metavar": metavar, "help": text})


@dataclass(frozen=True)
class Outputs:
    """What only the command takes."""

    output: str | None = _option(
        COMMON, "FILE", f"The report, as .html, .md or .json; default {DEFAULT_OUTPUT}."
    )
    markdown: str | None = _option(
        COMMON, "FILE", "Also write a summary for a pull request; - is standard output."
    )
    json: str | None = _option(COMMON, "FILE", "Also write every figure as JSON; - is standard output.")
    no_html: bool = _option("Output", None, "Write no HTML.", False)
    fragment: bool = _option("Output", None, "Write only the report's body, to embed in another page.", False)
    quiet: bool = _option("Output", None, "Print only errors and failed rules.", False)


@dataclass(frozen=True)
class Options:
    title: str | None = _option(COMMON, "TEXT", "Heading of the report.")
    meta: Pairs = _option("Output", "KEY=VALUE", "A fact to show under the heading. Repeatable.", ())
    lang: str = _option("Output", "|".join(LANGUAGES), "Language of the report.", "en")
    note: Data = _option(
        "Output", "TEXT|FILE", "Your own words under the heading, as Markdown or a .md file."
    )
    sections: tuple[str, ...] = _option(
        "Output", "A,B", "Only these sections; overview alone is a brief that prints on one page.", ()
    )
    theme: str = _option("Output", "|".join(THEMES), "auto follows the host page or the system.", "auto")
    charts: Data = _option(
        "Output", "FOLDER", "Also write each chart as SVG and PNG, which the Markdown links."
    )
    config: Data = _option(
        "Output", "FILE", "Options as TOML. The command's default is tool.reportgen in pyproject.toml."
    )

    true: str | None = _option(COMMON, "COL", "Column of true labels.")
    pred: tuple[str, ...] = _option(
        COMMON, "COL", 'Column of predicted labels. Repeatable, or a pattern such as "pred_*".', ()
    )
    count: str | None = _option("Columns", "COL", "Column that says how many rows each row stands for.")
    weight: str | None = _option("Columns", "COL", "Column of sample weights.")
    id: str | None = _option("Columns", "COL", "Column that pairs rows across files.")
    no_ids: bool = _option(
        "Columns", None, "Do not look for ids: rows pair by position, and are independent.", False
    )
    no_counts: bool = _option("Columns", None, "Do not look for a column of counts.", False)
    where: Pairs = _option("Columns", "COL=VALUE", "Keep only these rows. Repeatable.", ())
    truth_file: Data = _option("Columns", "FILE", "Second file that holds the true labels.")
    matrix: bool = _option("Columns", None, "The file is a confusion matrix, true labels as rows.", False)
    no_header: bool = _option("Columns", None, "Delimited files have no header; columns are 1, 2, 3.", False)
    sheet: str | None = _option("Columns", "NAME", "Sheet of a spreadsheet.")
    quoting: str | None = _option(
        "Columns", "KIND", "How text quotes its cells: standard, backslash or none."
    )
    encoding: str = _option("Columns", "NAME", "Encoding of text files, such as cp1250.", "utf-8")

    positive: str | None = _option(COMMON, "LABEL", "Class to show first. All are computed.")
    names: Data = _option(
        "Labels", "FILE", "Names for label codes: a list, a JSON object or a two-column table."
    )
    classes: Data = _option("Labels", "A,B,C|FILE", "The order of unnamed scores, and of display.")
    ignore: tuple[str, ...] = _option(
        "Labels", "LABEL", "Leave out rows with this true label. Repeatable.", ()
    )
    recode: Pairs = _option("Labels", "FROM=TO", "Rewrite a predicted label. Repeatable.", ())
    ignore_case: bool = _option("Labels", None, "Merge labels that differ only by case.", False)
    exact_labels: bool = _option("Labels", None, "Take every label exactly as it is written.", False)
    only_true_classes: bool = _option("Labels", None, "A label that is only predicted is no class.", False)

    multilabel: bool = _option("Other tasks", None, "A row may have several labels, or none.", False)
    separator: str | None = _option("Other tasks", "TEXT", 'What joins the labels in a cell, such as "|".')
    hierarchy: Data = _option(
        "Other tasks", "FILE", "Groups of classes: a table of label and parent, or a JSON object."
    )
    path_separator: str | None = _option(
        "Other tasks", "TEXT", 'Labels are paths, joined by this, such as "/".'
    )
    ordinal: bool = _option("Other tasks", None, "The classes are grades, in an order.", False)

    metric: str | None = _option(
        "Metrics", "ADDRESS", 'The figure that leads and decides, such as "recall[fraud]".'
    )
    cost: Amounts = _option(
        "Metrics", "LABEL=AMOUNT", "What missing a row of this class costs; others cost 1. Repeatable.", ()
    )
    prevalence: Amounts = _option(
        "Metrics", "LABEL=SHARE", "Reweight this class to its share in real use. Repeatable.", ()
    )
    background: tuple[str, ...] = _option(
        "Metrics", "LABEL", "A class whose rows count, but which is in no average. Repeatable.", ()
    )
    beta: tuple[float, ...] = _option("Metrics", "B", "An F-beta to show; default 0.5 and 2. Repeatable.", ())

    baseline: Data = _option(COMMON, "FILE", "Another model's predictions, or an earlier --json output.")
    baseline_pred: str | None = _option("Several models", "COL", "Column of another model's predictions.")
    require: tuple[str, ...] = _option(
        COMMON, "RULE", 'Exit with status 3 unless this holds, as in "macro.f1>=0.9". Repeatable.', ()
    )

    models: str | None = _option("Several models", "COL", "Column that names the model of each row.")
    detail: str | None = _option(
        "Several models", "NAME", "The model that the report and the rules describe; default the best."
    )
    fold: str | None = _option("Several models", "COL", "Column of cross-validation folds: disjoint rows.")
    run: str | None = _option("Several models", "COL", "Column of runs, such as seeds: the same rows again.")

    score: str | None = _option(
        "Scores", "COL", 'Column of one class\'s scores or of lists of them, or a pattern such as "p_*".'
    )
    scores_are: str | None = _option(
        "Scores", "KIND", "probabilities, logits or ranks; by default their values decide."
    )
    score_of: str | None = _option("Scores", "LABEL", "The class that --score and --threshold are about.")
    threshold: Thresholds = _option(
        "Scores", "T", "Predict the scored class from this score up. For multi-label data also LABEL=T.", ()
    )
    confidence: str | None = _option("Scores", "COL", "Column of the predicted class's probability.")
    no_scores: bool = _option("Scores", None, "Do not look for columns of class probabilities.", False)

    by: tuple[str, ...] = _option(COMMON, "COL", "Break the figures down by this column. Repeatable.", ())
    examples: tuple[str, ...] = _option(
        "Columns", "COL", "Quote this column for a few rows behind each confusion. Repeatable.", ()
    )

    @property
    def betas(self) -> tuple[float, ...]:
        return self.beta or DEFAULT_BETAS

    def shows(self, section: str) -> bool:
        """With several models, the ranking is part of the overview."""
        wanted = self.sections or SECTIONS
        return section in wanted or (section == "ranking" and "overview" in wanted)

    @property
    def common_threshold(self) -> float | None:
        return dict(self.threshold).get(None)

    @property
    def column_names(self) -> list[str]:
        """Every name of a column that the options give."""
        single = filter(None, (self.true, *(getattr(self, option) for option in TAKE_ONE_ARRAY)))
        return [*single, *self.pred, *self.by, *self.examples, *(name for name, _ in self.where)]

    def input_paths(self, predictions: Iterable[Data]) -> list[str]:
        """The files that no output may overwrite."""
        files = (file for given in predictions for file in expanded(given))
        sources = (*files, *(getattr(self, option) for option in TAKE_A_FILE))
        return [
            os.fspath(one) for one in sources if is_path(one) and (one is not self.note or is_note_file(one))
        ]

    def __post_init__(self) -> None:
        if self.lang not in LANGUAGES:
            raise InputError(f"--lang {typed(self.lang)} is not available. Choose from {listed(LANGUAGES)}.")
        if self.theme not in THEMES:
            raise InputError(f"--theme {typed(self.theme)} is unknown. Choose from {listed(THEMES)}.")
        for section in self.sections:
            if section not in SECTIONS:
                raise InputError(
                    f"--sections {typed(section)} is unknown. Choose from {listed(SECTIONS, 30)}."
                )
        if self.quoting not in (None, *QUOTINGS):
            raise InputError(
                f"--quoting {typed(str(self.quoting))} is unknown. Choose from {listed(QUOTINGS)}."
            )
        if self.scores_are not in (None, *KINDS_OF_SCORES):
            raise InputError(
                f"--scores-are {typed(str(self.scores_are))} is unknown. Choose from "
                f"{listed(KINDS_OF_SCORES)}."
            )
        for name in ("separator", "path_separator"):
            if getattr(self, name) == "":
                raise InputError(f"{flag(name)} is empty. Give the text that stands between the parts.")
        if len(dict(self.recode)) < len(set(self.recode)):
            raise InputError("--recode rewrites one label in two ways. Give each FROM once.")
        if len(self.beta) > MAX_BETAS or not all(0.001 <= beta <= 1000 for beta in self.beta):
            raise InputError(f"--beta takes up to {MAX_BETAS} numbers, each from 0.001 to 1000.")
        if not all(0 <= amount <= MAX_COST for _, amount in self.cost):
            raise InputError(f"--cost takes amounts from 0 to {MAX_COST:g}, as in fraud=50.")
        if not all(MIN_SHARE <= share < 1 for _, share in self.prevalence):
            raise InputError("--prevalence takes shares above 0 and below 1, as in fraud=0.02 or fraud=2%.")
        try:
            "".encode(self.encoding)
        except LookupError:
            raise InputError(
                f"--encoding {typed(self.encoding)} is unknown. Try utf-8, utf-16, cp1250 or cp1252."
            ) from None
        for first, second in combinations(("models", "fold", "run"), 2):
            if (column := getattr(self, first)) and column == getattr(self, second):
                raise InputError(f"{flag(first)} and {flag(second)} both name {quoted(column)}. Give one.")
        for first, second in CONTRADICTIONS:
            if is_given(getattr(self, first)) and is_given(getattr(self, second)):
                raise InputError(f"{flag(first)} and {flag(second)} contradict each other. Give one of them.")


OUTPUT_OPTIONS = tuple(option.name for option in fields(Outputs))
SWITCHES = frozenset(option.name for option in fields(Options) if option.type is bool)


def is_given(value: Any) -> bool:
    """A frame or an array is neither true nor false."""
    return hasattr(value, "shape") or bool(value)


def is_path(source: Data) -> bool:
    return isinstance(source, str | os.PathLike)


def is_note_file(note: Data) -> bool:
    """Other text is the note itself, even if a file happens to have that name."""
    if not isinstance(note, str):
        return isinstance(note, os.PathLike)
    is_one_word = len(note.split()) == 1 and "://" not in note
    return note.lower().endswith((".md", ".markdown", ".txt")) and (is_one_word or os.path.isfile(note))  # noqa: PTH113 - never raises


def expanded(source: Data) -> list[Data]:
    """The files that a pattern matches. Python and the shells of Windows leave that to the program."""
    if not is_path(source) or "*" not in os.fspath(source) or os.path.exists(source):  # noqa: PTH110 - never raises
        return [source]
    return sorted(glob.glob(os.fspath(source))) or [source]  # noqa: PTH207 - a pattern may be absolute


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")
