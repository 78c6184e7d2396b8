"""A file of text, perhaps compressed."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

import pyarrow as pa

from reportgen.errors import InputError
from reportgen.text import visible

COMPRESSIONS = {".gz": "gzip", ".zst": "zstd", ".zstd": "zstd"}
BYTE_ORDER_MARK = "\ufeff"


@contextmanager
def reading(name: str, kind: str) -> Iterator[None]:
    """Turn the complaints of parsers into a message about the file."""
    try:
        yield
    except UnicodeError as error:
        raise InputError(
            f"{name} is not valid {getattr(error, 'encoding', 'Unicode')} text. Save it as UTF-8, or name "
            "its encoding, as in --encoding cp1252, --encoding cp1250 or --encoding utf-16."
        ) from None
    except RecursionError:
        raise InputError(
            f"{name} is nested too deeply. Give a flat table with a row for each prediction."
        ) from None
    except PermissionError:
        raise InputError(f"{name} cannot be read: permission denied.") from None
    except InputError:
        raise
    except (OSError, EOFError, ValueError, pa.ArrowException) as error:
        detail = visible(str(error).partition("\n")[0][:200]).rstrip(". ")
        raise InputError(f"{name} is damaged, cut short or not {kind}: {detail}. Export it again.") from None


@dataclass(frozen=True)
class TextFile:
    path: Path
    name: str
    encoding: str

    @property
    def compression(self) -> str | None:
        return COMPRESSIONS.get(self.path.suffix.lower())

    def bytes(self) -> pa.NativeFile:
        return pa.input_stream(self.path, compression=self.compression)

    def text(self, newline: str | None = "") -> TextIO:
        """Line ends and any byte-order mark are kept, so that lengths add up to offsets in `bytes`."""
        return io.TextIOWrapper(io.BufferedReader(self.bytes()), self.encoding, newline=newline)

    def blocks_of_lines(self) -> Iterator[list[str]]:
        """Lines without their ends or byte-order marks, about a megabyte at a time."""
        with self.text(newline=None) as text:
            while block := text.read(1 << 20) + text.readline():
                yield [line.lstrip(BYTE_ORDER_MARK) for line in block.removesuffix("\n").split("\n")]

    def guess_rows(self, first_lines: list[str]) -> int | None:
        size = sum(map(len, first_lines))
        return None if self.compression or not size else self.path.stat().st_size * len(first_lines) // size
