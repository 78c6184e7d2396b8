"""What differs from one kind of classification to another, beside its figures and findings."""

from dataclasses import dataclass, replace

from reportgen.tally import Address


@dataclass(frozen=True, kw_only=True)
class Task:
    headlines: tuple[Address, ...]
    # Without a chosen metric:
    deciding: tuple[Address, Address]  # these make the verdict together
    dissenting: Address | None  # this can only make it mixed
    slices_by: Address | None  # and this ranks slices; None is mean recall over the classes that they share


SINGLE_LABEL = Task(
    headlines=(("overall", "accuracy"), ("macro", "f1"), ("weighted", "f1"), ("overall", "mcc")),
    deciding=(("overall", "accuracy"), ("macro", "f1")),
    dissenting=("overall", "balanced_accuracy"),
    slices_by=None,
)
ORDINAL = replace(
    SINGLE_LABEL,
    headlines=tuple(("overall", key) for key in ("quadratic_kappa", "mae", "within_one", "accuracy")),
)
MULTI_LABEL = Task(
    headlines=(("micro", "f1"), ("macro", "f1"), ("overall", "accuracy"), ("overall", "hamming_loss")),
    deciding=(("micro", "f1"), ("macro", "f1")),
    dissenting=None,
    slices_by=("micro", "f1"),
)
