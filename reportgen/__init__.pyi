# Written by `make reference` from the declarations in options.py. Do not edit it.
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from reportgen.api import Report as Report
from reportgen.errors import InputError as InputError

__version__: str

def evaluate(
    y_true: Any,
    y_pred: Any = None,
    *,
    scores: Any = None,
    sample_weight: Any = None,
    title: str | None = None,
    meta: str | Iterable[str] | Mapping[Any, Any] | None = None,
    lang: str | None = None,
    note: str | os.PathLike[str] | None = None,
    sections: str | int | Iterable[str | int] | None = None,
    theme: str | None = None,
    charts: str | os.PathLike[str] | None = None,
    config: str | os.PathLike[str] | None = None,
    count: Any = None,
    weight: Any = None,
    id: Any = None,
    no_ids: bool | None = None,
    no_counts: bool | None = None,
    where: str | Iterable[str] | Mapping[Any, Any] | None = None,
    sheet: str | None = None,
    quoting: str | None = None,
    encoding: str | None = None,
    positive: str | int | None = None,
    names: Any = None,
    classes: Any = None,
    ignore: str | int | Iterable[str | int] | None = None,
    recode: str | Iterable[str] | Mapping[Any, Any] | None = None,
    ignore_case: bool | None = None,
    exact_labels: bool | None = None,
    only_true_classes: bool | None = None,
    multilabel: bool | None = None,
    separator: str | None = None,
    hierarchy: Any = None,
    path_separator: str | None = None,
    ordinal: bool | None = None,
    metric: str | None = None,
    cost: str | Iterable[str] | Mapping[Any, float] | None = None,
    prevalence: str | Iterable[str] | Mapping[Any, float] | None = None,
    background: str | int | Iterable[str | int] | None = None,
    beta: float | Iterable[float] | None = None,
    baseline: Any = None,
    baseline_pred: Any = None,
    require: str | int | Iterable[str | int] | None = None,
    models: Any = None,
    detail: str | None = None,
    fold: Any = None,
    run: Any = None,
    score: Any = None,
    scores_are: str | None = None,
    score_of: str | int | None = None,
    threshold: float | str | Iterable[float | str] | Mapping[Any, float] | None = None,
    confidence: Any = None,
    no_scores: bool | None = None,
    by: Any = None,
    examples: Any = None,
) -> Report:
    """Evaluate lists, arrays, tensors or Series, paired by position.

    `y_true` holds labels or one-hot rows. `y_pred` holds labels, or a model's output as its framework gives
    it: probabilities, logits, or a pipeline's labels and scores. Beside predicted labels, that output goes
    in `scores`, which also takes one class's scores. Keywords that name a column take its values instead.
    To rank several models, give `y_pred` or `scores` as a mapping from their names.

    Keywords:
        title: Heading of the report.
        meta: A fact to show under the heading. One or several.
        lang: Language of the report.
        note: Your own words under the heading, as Markdown or a .md file.
        sections: Only these sections; overview alone is a brief that prints on one page.
        theme: auto follows the host page or the system.
        charts: Also write each chart as SVG and PNG, which the Markdown links.
        config: Options as TOML. The command's default is tool.reportgen in pyproject.toml.
        count: Column that says how many rows each row stands for.
        weight: Column of sample weights.
        id: Column that pairs rows across files.
        no_ids: Do not look for ids: rows pair by position, and are independent.
        no_counts: Do not look for a column of counts.
        where: Keep only these rows. One or several.
        sheet: Sheet of a spreadsheet.
        quoting: How text quotes its cells: standard, backslash or none.
        encoding: Encoding of text files, such as cp1250.
        positive: Class to show first. All are computed.
        names: Names for label codes: a list, a JSON object or a two-column table.
        classes: The order of unnamed scores, and of display.
        ignore: Leave out rows with this true label. One or several.
        recode: Rewrite a predicted label. One or several.
        ignore_case: Merge labels that differ only by case.
        exact_labels: Take every label exactly as it is written.
        only_true_classes: A label that is only predicted is no class.
        multilabel: A row may have several labels, or none.
        separator: What joins the labels in a cell, such as "|".
        hierarchy: Groups of classes: a table of label and parent, or a JSON object.
        path_separator: Labels are paths, joined by this, such as "/".
        ordinal: The classes are grades, in an order.
        metric: The figure that leads and decides, such as "recall[fraud]".
        cost: What missing a row of this class costs; others cost 1. One or several.
        prevalence: Reweight this class to its share in real use. One or several.
        background: A class whose rows count, but which is in no average. One or several.
        beta: An F-beta to show; default 0.5 and 2. One or several.
        baseline: Another model's predictions, or an earlier json output.
        baseline_pred: Column of another model's predictions.
        require: Fail unless this holds, as in "macro.f1>=0.9". One or several.
        models: Column that names the model of each row.
        detail: The model that the report and the rules describe; default the best.
        fold: Column of cross-validation folds: disjoint rows.
        run: Column of runs, such as seeds: the same rows again.
        score: Column of one class's scores or of lists of them, or a pattern such as "p_*".
        scores_are: probabilities, logits or ranks; by default their values decide.
        score_of: The class that score and threshold are about.
        threshold: Predict the scored class from this score up. For multi-label data also LABEL=T.
        confidence: Column of the predicted class's probability.
        no_scores: Do not look for columns of class probabilities.
        by: Break the figures down by this column. One or several.
        examples: Quote this column for a few rows behind each confusion. One or several.
    """

def evaluate_table(
    source: Any,
    *,
    progress: Callable[[int, int | None], None] | None = None,
    title: str | None = None,
    meta: str | Iterable[str] | Mapping[Any, Any] | None = None,
    lang: str | None = None,
    note: str | os.PathLike[str] | None = None,
    sections: str | int | Iterable[str | int] | None = None,
    theme: str | None = None,
    charts: str | os.PathLike[str] | None = None,
    config: str | os.PathLike[str] | None = None,
    true: str | None = None,
    pred: str | int | Iterable[str | int] | None = None,
    count: str | None = None,
    weight: str | None = None,
    id: str | None = None,
    no_ids: bool | None = None,
    no_counts: bool | None = None,
    where: str | Iterable[str] | Mapping[Any, Any] | None = None,
    truth_file: Any = None,
    matrix: bool | None = None,
    no_header: bool | None = None,
    sheet: str | None = None,
    quoting: str | None = None,
    encoding: str | None = None,
    positive: str | int | None = None,
    names: Any = None,
    classes: Any = None,
    ignore: str | int | Iterable[str | int] | None = None,
    recode: str | Iterable[str] | Mapping[Any, Any] | None = None,
    ignore_case: bool | None = None,
    exact_labels: bool | None = None,
    only_true_classes: bool | None = None,
    multilabel: bool | None = None,
    separator: str | None = None,
    hierarchy: Any = None,
    path_separator: str | None = None,
    ordinal: bool | None = None,
    metric: str | None = None,
    cost: str | Iterable[str] | Mapping[Any, float] | None = None,
    prevalence: str | Iterable[str] | Mapping[Any, float] | None = None,
    background: str | int | Iterable[str | int] | None = None,
    beta: float | Iterable[float] | None = None,
    baseline: Any = None,
    baseline_pred: str | None = None,
    require: str | int | Iterable[str | int] | None = None,
    models: str | None = None,
    detail: str | None = None,
    fold: str | None = None,
    run: str | None = None,
    score: str | None = None,
    scores_are: str | None = None,
    score_of: str | int | None = None,
    threshold: float | str | Iterable[float | str] | Mapping[Any, float] | None = None,
    confidence: str | None = None,
    no_scores: bool | None = None,
    by: str | int | Iterable[str | int] | None = None,
    examples: str | int | Iterable[str | int] | None = None,
) -> Report:
    """Evaluate a file, a folder, a Hugging Face dataset, or a pandas, Arrow, Polars, DuckDB or Spark frame.

    Several of them, or stored reports, are ranked as models: give a list, or a mapping from their names.
    `progress` is told the rows read and the rows expected.

    Keywords:
        title: Heading of the report.
        meta: A fact to show under the heading. One or several.
        lang: Language of the report.
        note: Your own words under the heading, as Markdown or a .md file.
        sections: Only these sections; overview alone is a brief that prints on one page.
        theme: auto follows the host page or the system.
        charts: Also write each chart as SVG and PNG, which the Markdown links.
        config: Options as TOML. The command's default is tool.reportgen in pyproject.toml.
        true: Column of true labels.
        pred: Column of predicted labels. One or several, or a pattern such as "pred_*".
        count: Column that says how many rows each row stands for.
        weight: Column of sample weights.
        id: Column that pairs rows across files.
        no_ids: Do not look for ids: rows pair by position, and are independent.
        no_counts: Do not look for a column of counts.
        where: Keep only these rows. One or several.
        truth_file: Second file that holds the true labels.
        matrix: The file is a confusion matrix, true labels as rows.
        no_header: Delimited files have no header; columns are 1, 2, 3.
        sheet: Sheet of a spreadsheet.
        quoting: How text quotes its cells: standard, backslash or none.
        encoding: Encoding of text files, such as cp1250.
        positive: Class to show first. All are computed.
        names: Names for label codes: a list, a JSON object or a two-column table.
        classes: The order of unnamed scores, and of display.
        ignore: Leave out rows with this true label. One or several.
        recode: Rewrite a predicted label. One or several.
        ignore_case: Merge labels that differ only by case.
        exact_labels: Take every label exactly as it is written.
        only_true_classes: A label that is only predicted is no class.
        multilabel: A row may have several labels, or none.
        separator: What joins the labels in a cell, such as "|".
        hierarchy: Groups of classes: a table of label and parent, or a JSON object.
        path_separator: Labels are paths, joined by this, such as "/".
        ordinal: The classes are grades, in an order.
        metric: The figure that leads and decides, such as "recall[fraud]".
        cost: What missing a row of this class costs; others cost 1. One or several.
        prevalence: Reweight this class to its share in real use. One or several.
        background: A class whose rows count, but which is in no average. One or several.
        beta: An F-beta to show; default 0.5 and 2. One or several.
        baseline: Another model's predictions, or an earlier json output.
        baseline_pred: Column of another model's predictions.
        require: Fail unless this holds, as in "macro.f1>=0.9". One or several.
        models: Column that names the model of each row.
        detail: The model that the report and the rules describe; default the best.
        fold: Column of cross-validation folds: disjoint rows.
        run: Column of runs, such as seeds: the same rows again.
        score: Column of one class's scores or of lists of them, or a pattern such as "p_*".
        scores_are: probabilities, logits or ranks; by default their values decide.
        score_of: The class that score and threshold are about.
        threshold: Predict the scored class from this score up. For multi-label data also LABEL=T.
        confidence: Column of the predicted class's probability.
        no_scores: Do not look for columns of class probabilities.
        by: Break the figures down by this column. One or several.
        examples: Quote this column for a few rows behind each confusion. One or several.
    """
