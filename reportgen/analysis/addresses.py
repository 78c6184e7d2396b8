"""Addresses such as accuracy, macro.f1 and recall[spam], by which users name a figure."""

import re
import unicodedata
from dataclasses import dataclass

from reportgen.analysis.figures.catalogue import Catalogue
from reportgen.analysis.intervals import Estimate
from reportgen.analysis.performance import Performance
from reportgen.analysis.results import POOLED_AVERAGES
from reportgen.errors import InputError, quoted, suggestion
from reportgen.tally import Tally

ADDRESS = r"(?P<name>[\w.-]+)\s*(?:\[(?P<label>.+)\]\s*)?"
_OF_GRADES = ("quadratic_kappa", "linear_kappa", "mae", "within_one")


class UnknownAddress(InputError, KeyError):
    """Its message has no start of its own, so that a rule can put itself there."""


@dataclass(frozen=True)
class Target:
    """An address taken apart. Its label is still text, as it was typed."""

    scope: str  # overall, macro, weighted, micro, samples, every or class
    key: str
    label: str | None

    @classmethod
    def of(cls, match: re.Match[str]) -> "Target":
        """The target that a match of ADDRESS names."""
        name = re.sub(r"(?<=\d)\.(?=\d)", "_", match["name"].lower())  # f0.5 is f0_5
        if match["label"]:
            return cls("class", name, match["label"])
        scope, _, key = name.rpartition(".")
        return cls(scope or "overall", key, None)


def estimate_at(address: str, model: Performance, tally: Tally, figures: Catalogue) -> Estimate:
    target, label = locate(address, model, tally, figures)
    if label is None:
        return model.summary[target.scope, target.key]
    return model.with_support.per_class[target.key][model.tables.position[label]]


def locate(address: str, model: Performance, tally: Tally, figures: Catalogue) -> tuple[Target, int | None]:
    """The one figure that the model has at an address, and its class if it is a class's."""
    match = re.fullmatch(ADDRESS, address.strip(), re.DOTALL)
    if not match or (target := Target.of(match)).scope == "every":
        raise UnknownAddress(
            f"{quoted(address)} is no address of one figure, as accuracy, macro.f1 and recall[spam] are."
        )
    refuse_unknown_figure(target, model, figures)
    labels = classes_of(target, model, tally)
    return target, labels[0] if labels else None


def refuse_unknown_figure(target: Target, model: Performance, figures: Catalogue, whose: str = "") -> None:
    class_keys = list(model.with_support.per_class)
    if target.scope == "class":
        wanted, known = target.key, class_keys
    else:
        wanted = _written(target.scope, target.key)
        known = [_written(*address) for address in model.summary] + [f"every.{key}" for key in class_keys]
    if wanted not in known:
        hint = _hint(target, wanted, known, model, figures)
        raise UnknownAddress(f"there is no figure {quoted(wanted)}{whose}. {hint}")


def _hint(target: Target, wanted: str, known: list[str], model: Performance, figures: Catalogue) -> str:
    """What to do about an address that the model lacks."""
    key = target.key
    needs_scores = figures.needs_scores("overall", key) or figures.needs_scores("class", key)
    is_of_classes = key in model.with_support.per_class
    has_no_average = is_of_classes and ("macro", key) not in model.summary
    if wanted == "cost":
        return "Say what a miss costs with --cost, as in fraud=50."
    if key in _OF_GRADES and figures.scale is None:
        return "It needs --ordinal."
    if target.scope == "micro" and "micro" not in model.averages:
        return "Micro averages need --background; over all classes, micro F1 is accuracy."
    if any(top.key == key for top in figures.of_top_classes):
        return "It needs more classes than that, and scores for at least that many in each row."
    if needs_scores and target.scope in POOLED_AVERAGES:
        return "Figures from scores have only a macro and a weighted average."
    if needs_scores and not any(name.endswith(key) for name in known):
        return "It needs scores: columns of class probabilities, --score or --confidence."
    if needs_scores and has_no_average:
        return f"An average needs the scores of every class. Name the scored one, as in {key}[LABEL]."
    if has_no_average:
        return f"It has no average. Say whose: every.{key} or {key}[LABEL]."
    if is_of_classes and target.scope == "overall":
        return f"Say whose: macro.{key}, weighted.{key}, every.{key} or {key}[LABEL]."
    if re.fullmatch(r"f[\d_]+", key):
        return suggestion(wanted, known) + " Add an F-beta with --beta."
    return suggestion(wanted, known)


def classes_of(target: Target, model: Performance, tally: Tally) -> list[int]:
    """The labels that an address is about: none, one by its name or its code, or every true one."""
    if target.scope == "every":
        return list(model.tables.true_classes.tolist())
    if target.label is None:
        return []
    tidied = unicodedata.normalize("NFC", target.label.strip())
    for spelling in (target.label, tidied, tally.codes.get(tidied, tidied)):
        label = tally.label_named.get(spelling)
        if label is not None and model.tables.position[label] < len(model.tables):
            return [label]
    known = [tally.labels[label] for label in model.tables.classes.tolist()]
    raise UnknownAddress(f"there is no class {quoted(target.label)}. {suggestion(target.label, known)}")


def _written(scope: str, key: str) -> str:
    return key if scope == "overall" else f"{scope}.{key}"
