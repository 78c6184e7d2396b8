"""Turn a classifier's predictions into one standalone, explained HTML report."""

from reportgen.errors import InputError

__version__ = "0.1.0"
__all__ = ["InputError", "Report", "evaluate", "evaluate_table"]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `reportgen --help` does not wait for pandas.
    if name in __all__:
        from reportgen import api

        return getattr(api, name)
    raise AttributeError(f"module 'reportgen' has no attribute {name!r}")
