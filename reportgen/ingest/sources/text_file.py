"""A file of text, perhaps compressed, as blocks of whole lines in UTF-8."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import pyarrow as pa

from reportgen.errors import InputError, typed
from reportgen.text import visible

COMPRESSIONS = {".gz": "gzip", ".gzip": "gzip", ".zst": "zstd", ".zstd": "zstd"}
BYTE_ORDER_MARK = "\ufeff"
_BLOCK = 1 << 20


@contextmanager
def parser_errors(name: str, kind: str) -> Iterator[None]:
    """Turn the complaints of parsers into a message about the file."""
    try:
        yield
    except UnicodeError as error:
        raise InputError(
            f"{name} is not valid {getattr(error, 'encoding', 'Unicode')} text. Save it as UTF-8, or name "
            f"its encoding, as in --encoding {typed('cp1252')}; cp1250 and utf-16 are common too."
        ) from None
    except RecursionError:
        raise InputError(
            f"{name} is nested too deeply. Give a flat table with a row for each prediction."
        ) from None
    except PermissionError:
        raise InputError(f"{name} cannot be read: permission denied.") from None
    except InputError:
        raise
    except pa.ArrowNotImplementedError as error:
        raise InputError(
            f"{name} has a column of a type that cannot be read: {_first_line(error)}. Save it without that "
            "column, or with it as 64-bit numbers or text."
        ) from None
    except (OSError, EOFError, ValueError, pa.ArrowException) as error:
        raise InputError(
            f"{name} is damaged, cut short or not {kind}: {_first_line(error)}. Export it again."
        ) from None


def without_compression(path: Path) -> Path:
    """The path a.csv for a.csv.gz. Any other stays as it is."""
    return path.with_suffix("") if path.suffix.lower() in COMPRESSIONS else path


def _first_line(error: Exception) -> str:
    return visible(str(error).partition("\n")[0][:200]).rstrip(". ")


class TextFile:
    """A file read in blocks. The first is kept, so that any number of looks at the head cost one read."""

    def __init__(self, path: Path, name: str, encoding: str) -> None:
        self.path = path
        self.name = name
        self._encoding = encoding
        self._compression = COMPRESSIONS.get(path.suffix.lower())

    @property
    def is_json(self) -> bool:
        return without_compression(self.path).suffix.lower() == ".json"

    def blocks(self, size: int = _BLOCK) -> Iterator[bytes]:
        """The whole text. Each block after the first is about `size` bytes, and ends where a line does."""
        first, is_everything = self._first_block
        yield first
        if not is_everything:
            with self._open() as stream:
                stream.read(len(first))
                yield from _whole_lines(stream, size)

    def blocks_of_lines(self) -> Iterator[list[str]]:
        return map(lines_in, filter(None, self.blocks()))

    def line_at(self, offset: int) -> int:
        """The number of the line that starts so many bytes into the text."""
        line = 1
        for block in self.blocks():
            if offset <= 0:
                break
            line += len(block[:offset].splitlines())
            offset -= len(block)
        return line

    def guess_rows(self) -> int | None:
        first, _ = self._first_block
        if self._compression or not first:
            return None
        return self.path.stat().st_size * first.count(b"\n") // len(first)

    def release(self) -> None:
        vars(self).pop("_first_block", None)

    @cached_property
    def _first_block(self) -> tuple[bytes, bool]:
        with self._open() as stream:
            blocks = _whole_lines(stream, _BLOCK)
            first = next(blocks, b"")
            if stream.read(1):
                return first, False
            return first + b"".join(blocks), True  # with any last line that has no line break

    def _open(self) -> pa.NativeFile:
        # This stream must not be handed to pyarrow's own readers, which deadlock if they drop it early.
        stream = pa.input_stream(self.path, compression=self._compression)
        return pa.transcoding_input_stream(stream, self._encoding, "utf-8")


def lines_in(block: bytes) -> list[str]:
    """The lines of a block, without their line breaks or byte-order marks."""
    text = block.decode().replace("\r\n", "\n").replace("\r", "\n")
    return [line.lstrip(BYTE_ORDER_MARK) for line in text.removesuffix("\n").split("\n")]


def _whole_lines(stream: pa.NativeFile, size: int) -> Iterator[bytes]:
    unfinished: list[bytes | memoryview] = []
    while chunk := stream.read(size):
        # A carriage return at the very end may be half of a line break.
        end = max(chunk.rfind(b"\n"), chunk.rfind(b"\r", 0, -1)) + 1
        if end:
            yield b"".join([*unfinished, memoryview(chunk)[:end]])
            unfinished = []
        unfinished.append(chunk[end:])
    if last_line := b"".join(unfinished):
        yield last_line
