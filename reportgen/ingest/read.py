"""The whole of ingest: plan, collect, assemble."""

from collections.abc import Callable, Mapping

import pyarrow as pa

from reportgen.errors import InputError, listed
from reportgen.ingest.assemble import assemble
from reportgen.ingest.cells import as_coded_text, without_views
from reportgen.ingest.collector import Collector
from reportgen.ingest.filters import matching, nothing_matches
from reportgen.ingest.formats.open import Opener, public_name
from reportgen.ingest.pairing import paired_rows, stacking_notices
from reportgen.ingest.plan import EXAMPLE, Plan
from reportgen.ingest.planning import make_plan
from reportgen.ingest.table import EngineTable
from reportgen.options import Data, Options
from reportgen.tally import AMOUNTS, Tally

# Told the rows read so far, and roughly how many there are if that is known.
Progress = Callable[[int, int | None], None]


def read_tally(
    source: Data, options: Options, class_columns: Mapping[str, str], progress: Progress | None = None
) -> Tally:
    """`class_columns` names the score column of each label, when the caller knows them."""
    with Opener(options) as opener:
        plan = make_plan(source, options, opener, class_columns)
        collector = Collector(plan)
        table = plan.main.table
        if isinstance(table, EngineTable) and not _needs_rows(plan):
            _count_in_engine(table, plan, collector)
        else:
            done = 0
            for rows in paired_rows(plan):
                collector.add(rows)
                done += len(rows)
                if progress:
                    progress(done, table.expected_rows)
        plan.notices.extend(stacking_notices(plan))
        return assemble(plan, collector, public_name(source))


def _needs_rows(plan: Plan) -> bool:
    scored = any(model.score_columns for model in plan.models.values())
    return scored or len(plan.readings) > 1 or any(role.startswith(EXAMPLE) for role in plan.texts)


def _count_in_engine(table: EngineTable, plan: Plan, collector: Collector) -> None:
    """The engine groups by the filters' columns too, so that values match exactly as they do in a file."""
    columns = plan.texts | {role: model.labels for role, model in plan.models.items() if model.labels}
    conditions = plan.main.where
    for counter in collector.counters:
        wanted = [columns[role] for role in counter.roles]
        keys, sums = table.grouped(list(dict.fromkeys([*wanted, *conditions])), plan.amounts)
        kept = matching(keys, conditions)
        if conditions and not kept.any():
            raise nothing_matches(table, conditions)
        if invalid := sums["invalid"].to_numpy()[kept].sum():
            raise InputError(
                f"{table.name}: {invalid:,.0f} rows have a missing, negative or huge value in "
                f"{listed(plan.amounts.values())}, or a count that is not whole. Mend or filter them."
            )
        labels = {
            role: as_coded_text(without_views(keys[columns[role]]).filter(kept)) for role in counter.roles
        }
        collector.count(
            pa.record_batch(labels | {name: sums[name].filter(kept) for name in AMOUNTS}), [counter]
        )
