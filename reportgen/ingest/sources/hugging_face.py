"""Hugging Face datasets, in memory and as `save_to_disk` writes them. The library is never imported."""

import json
from pathlib import Path
from typing import Any

import pyarrow as pa

from reportgen.errors import InputError, listed
from reportgen.ingest.sources.table import MemoryTable


def is_dataset(data: Any) -> bool:
    return all(hasattr(data, name) for name in ("features", "with_format", "num_rows", "select_columns"))


def table_of_dataset(name: str, dataset: Any) -> MemoryTable:
    """One column at a time, in the order that any filter or shuffle has given the rows."""
    columns = list(dataset.column_names)

    def fetch(position: int) -> pa.ChunkedArray:
        return dataset.select_columns(columns[position]).with_format("arrow")[:].column(0)

    table = MemoryTable(name, columns, fetch)
    table.class_names = {column: _names_of(feature) for column, feature in dataset.features.items()}
    return table


def names_of_column(values: Any) -> list[str]:
    """The class names that a dataset's column carries, or none for anything else."""
    return _names_of(getattr(values, "features", None))


def _names_of(feature: Any) -> list[str]:
    """The class names of a ClassLabel feature, or of a feature that is a list of them."""
    return list(getattr(getattr(feature, "feature", feature), "names", None) or [])


def class_names_in(schema: pa.Schema) -> dict[str, list[str]]:
    try:
        features = json.loads(schema.metadata[b"huggingface"])["info"]["features"]
        described = {column: one for column, one in features.items() if isinstance(one, dict)}
        in_lists = {column: one.get("feature", one) for column, one in described.items()}
        return {
            column: [str(name) for name in feature["names"]]
            for column, feature in in_lists.items()
            if isinstance(feature, dict) and feature.get("_type") == "ClassLabel"
        }
    except (TypeError, KeyError, ValueError, AttributeError):
        return {}  # another library wrote the file


def saved_dataset_files(folder: Path, name: str) -> list[Path] | None:
    """The files of rows if the folder is a saved dataset. Others beside them are caches and notes."""
    if (folder / "dataset_dict.json").is_file():
        splits = sorted(path.name for path in folder.iterdir() if path.is_dir())
        raise InputError(f"{name} holds the splits {listed(splits)}. Give the folder of one of them.")
    if not ((folder / "state.json").is_file() and (folder / "dataset_info.json").is_file()):
        return None
    try:
        state = json.loads((folder / "state.json").read_bytes())
        return [folder / Path(entry["filename"]).name for entry in state["_data_files"]]
    except (TypeError, KeyError, ValueError):
        raise InputError(f"{name}/state.json does not list the dataset's files. Save it again.") from None
