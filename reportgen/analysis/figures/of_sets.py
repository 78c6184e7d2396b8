"""The figures that only multi-label data has."""

import numpy as np

from reportgen.analysis.class_tables import TN, ClassTables
from reportgen.analysis.figures.figure import UNIT
from reportgen.analysis.figures.of_matrix import ACCURACY, MatrixFigure
from reportgen.analysis.figures.of_tables import TableFigure
from reportgen.analysis.intervals import Range
from reportgen.analysis.matrix import Matrix
from reportgen.analysis.matrix_influence import Influence, mean_of_rows
from reportgen.analysis.set_matrix import SetMatrix
from reportgen.sums import Floats
from reportgen.tally import NO_LABEL


def labels_in_hamming_loss(matrix: Matrix, tables: ClassTables) -> int:
    assert isinstance(matrix, SetMatrix)
    return max(len(tables), len(matrix.known_labels))


def _wrong_labels(entries: Matrix) -> Floats:
    """For each entry, how many are missed or extra."""
    assert isinstance(entries, SetMatrix)
    rows = np.concatenate([entries.overlap.missed.row, entries.overlap.extra.row])
    return np.bincount(rows, minlength=len(entries.true)).astype(float)


def _hamming_loss(matrix: Matrix, tables: ClassTables) -> Influence:
    labels = labels_in_hamming_loss(matrix, tables)
    # No row has every label wrong, so an unseen one is taken to have one more than the worst seen.
    unseen = Range(0, min((_wrong_labels(matrix).max() + 1) / labels, 1))
    return mean_of_rows(lambda entries: _wrong_labels(entries) / labels, matrix, UNIT, unseen)


def has_samples_average(figure: TableFigure) -> bool:
    return figure.higher_is_better and TN not in figure.uses


def samples_average(figure: TableFigure, matrix: Matrix, tables: ClassTables) -> Influence:
    """The mean of each row's own figure. A rightly empty row scores 1, and any other undefined one 0."""

    def of_rows(entries: Matrix) -> Floats:
        assert isinstance(entries, SetMatrix)
        distinct, of_entries = entries.row_tables(tables.classes[~tables.is_averaged])
        values = np.where(distinct.any(axis=0), figure.credited(figure.formula(distinct)), 1.0)
        return np.asarray(values[of_entries] * (entries.predicted != NO_LABEL))

    return mean_of_rows(of_rows, matrix, UNIT, unseen=UNIT)


SET_FIGURES = (ACCURACY, MatrixFigure(key="hamming_loss", measure=_hamming_loss, higher_is_better=False))
