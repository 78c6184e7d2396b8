"""Which format a file is in, when its name does not say or names one that is not read."""

from pathlib import Path

from reportgen.errors import InputError
from reportgen.ingest.sources.text_file import parser_errors, without_compression

_TRUSTED = {".csv", ".tsv", ".txt", ".json", ".jsonl", ".ndjson", ".npy", ".parquet", ".pq"}
_FIRST_BYTES = {b"PAR1": ".parquet", b"ARROW1": ".arrow", b"ORC": ".orc", b"Obj\x01": ".avro"}
_UNREAD = {".orc": "ORC", ".avro": "Avro", ".arff": "Weka's ARFF"}
_NEVER_OPENED = {".pkl", ".pickle", ".joblib", ".pt", ".pth", ".npz", ".zip", ".bz2", ".xz"}


def extension_of(path: Path, name: str) -> str:
    """The extension that the file has or should have, in lower case and without that of any compression."""
    extension = without_compression(path).suffix.lower()
    if extension not in _TRUSTED:
        with parser_errors(name, "readable"), path.open("rb") as file:
            extension = _by_first_bytes(file.read(4096)) or extension
    if extension in _UNREAD:
        raise InputError(
            f"{name} is in {_UNREAD[extension]} format, which is not read. Save it as CSV or Parquet."
        )
    if extension in _NEVER_OPENED:
        raise InputError(f"{name}: pickles and archives are never opened. Save the table as CSV or Parquet.")
    return extension


def _by_first_bytes(start: bytes) -> str | None:
    if any(line.lower().startswith(b"@relation") for line in start.splitlines()):
        return ".arff"
    is_text = all(byte >= ord("\t") for byte in start)  # a header may begin with ORC too
    if is_text:
        return None
    return next((kind for magic, kind in _FIRST_BYTES.items() if start.startswith(magic)), None)
