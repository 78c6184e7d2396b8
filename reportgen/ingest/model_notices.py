"""Notices about one model, which become one notice where several models have the same."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from reportgen.tally import Model, Notice


@dataclass(frozen=True)
class ModelNotice(Notice):
    model: int = field(kw_only=True)  # its position


def attributed(notices: Iterable[Notice], models: Sequence[Model]) -> tuple[Notice, ...]:
    """The notices, each naming its models. Those that differ only in a model's own column are merged."""
    alike: dict[object, list[Notice]] = {}
    for notice in notices:
        facts = dict(notice.facts)
        of_baseline = None  # for a notice that is about no model
        if isinstance(notice, ModelNotice):
            of_baseline = models[notice.model].is_baseline
            facts.pop("column", None)
        alike.setdefault((notice.code, of_baseline, repr(facts)), []).append(notice)
    return tuple(_as_one(group, models) for group in alike.values())


def _as_one(group: Sequence[Notice], models: Sequence[Model]) -> Notice:
    first = group[0]
    if not isinstance(first, ModelNotice):
        return first
    if models[first.model].is_baseline:
        return Notice(first.code, first.facts, of_baseline=True)
    facts = dict(first.facts)
    if "column" in facts:
        facts["column"] = list(dict.fromkeys(notice.facts["column"] for notice in group))
    names = tuple(models[notice.model].name for notice in group if isinstance(notice, ModelNotice))
    is_about_all = len(names) == sum(not model.is_baseline for model in models)
    return Notice(first.code, facts, models=() if is_about_all else names)
