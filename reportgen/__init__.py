"""Turn a classifier's predictions into one standalone, explained HTML report."""

from typing import TYPE_CHECKING

from reportgen.errors import InputError

if TYPE_CHECKING:
    from reportgen.api import Report, evaluate, evaluate_table

__version__ = "0.1.0"
__all__ = ["InputError", "Report", "evaluate", "evaluate_table"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `reportgen --help` does not wait for pandas.
    if name in __all__:
        from reportgen import api

        return getattr(api, name)
    raise AttributeError(f"module 'reportgen' has no attribute {name!r}")
