"""`--run` over several tables: each run's rows pair with the same run's elsewhere."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import chain

import pyarrow as pa

from reportgen.errors import InputError, listed
from reportgen.ingest.sources.lookup import find, require
from reportgen.ingest.sources.stacked import Part, take_apart
from reportgen.ingest.sources.table import Source, Table, TableView, locate_among, rereading
from reportgen.options import Options


class InRuns(TableView):
    """A table's rows run by run. A table with one run, such as a truth file, is repeated for each."""

    def __init__(self, table: Table, own_runs: Sequence[Part], column: str, runs: Sequence[str]) -> None:
        super().__init__(table)
        self._column, self._runs = column, runs
        has_every_run = len(own_runs) == len(runs)
        self._tables: Sequence[Table] = own_runs if has_every_run else [table] * len(runs)
        self.run_names = tuple(run.value for run in own_runs) if has_every_run else ()

    def batches(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        return chain.from_iterable(self.batches_by_run(columns))

    def batches_by_run(self, columns: Sequence[str]) -> Iterator[Iterator[pa.RecordBatch]]:
        for table, run in zip(self._tables, self._runs, strict=True):
            yield self._batches_of(table, run, columns)

    def locate(self, row: int) -> str:
        return locate_among(self._tables, row)

    def _batches_of(self, table: Table, run: str, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        """Every table calls a run by one name, whatever its own seed was."""
        stored = [name for name in columns if name != self._column]
        for batch in table.batches(stored or table.columns[:1]):
            arrays = [batch[name] if name in stored else pa.repeat(run, len(batch)) for name in columns]
            yield pa.record_batch(arrays, names=columns)


def in_runs(sources: Sequence[Source], options: Options, cleanup: ExitStack) -> dict[Source, Source]:
    """What stands in for each source. Nothing does if the rows can pair as they are."""
    tables = [source for source in sources if isinstance(source, Table)]
    name = options.run
    if not name or len(sources) < 2 or len(tables) < len(sources):
        return {}
    column = rereading(lambda: require(tables, name, "--run"))
    runs = {
        table: take_apart(own, "--run", options.column_names, cleanup) if (own := find(table, name)) else []
        for table in tables
    }
    fullest = max(tables, key=lambda table: len(runs[table]))
    values = [run.value for run in runs[fullest]]
    without_column = [table for table in tables if not runs[table]]
    if without_column and all(table.count_rows() == fullest.count_rows() for table in without_column):
        return {}  # they repeat their rows for each run already
    for table in tables:
        if 1 < len(runs[table]) < len(values):
            raise InputError(
                f"{fullest.name} has {len(values)} runs ({listed(values, 6)}), and {table.name} has "
                f"{len(runs[table])} ({listed((run.value for run in runs[table]), 6)}). Each model needs as "
                "many runs as the others, or just one. Keep some with --where."
            )
    return {table: InRuns(table, runs[table], column.name, values) for table in tables}
