"""The whole of ingest: plan, collect, assemble."""

from collections.abc import Callable, Mapping

from reportgen.ingest.assemble import assemble
from reportgen.ingest.cells import as_coded_text
from reportgen.ingest.collector import Collector
from reportgen.ingest.formats.open import Opener, public_name
from reportgen.ingest.pairing import paired_rows, stacking_notices
from reportgen.ingest.plan import EXAMPLE, Plan, make_plan
from reportgen.ingest.table import EngineTable
from reportgen.options import Data, Options
from reportgen.tally import Tally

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
    columns = plan.texts | {role: model.labels for role, model in plan.models.items() if model.labels}
    for counter in collector.counters:
        keys = {role: columns[role] for role in counter.roles}
        for groups in table.grouped(keys, plan.amounts, plan.main.where):
            for place, role in enumerate(keys):
                groups = groups.set_column(place, role, as_coded_text(groups[role]))
            collector.count(groups, [counter])
