"""Writing results so that a failure leaves every earlier file as it was."""

import errno
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from reportgen.errors import InputError
from reportgen.text import visible

_STANDARD_OUTPUT = "-"
_DESCRIPTOR = re.compile(r"/(?:dev|proc/\d+(?:/task/\d+)?)/fd/(\d+)")
_MOST_LINKS = 40
_FORMATS = {".json": "json", ".md": "markdown", ".markdown": "markdown"}
_NEVER_HTML = {
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".tif", ".tiff", ".bmp", ".eps", ".ps", ".pdf"),
    *(".doc", ".docx", ".odt", ".rtf", ".xls", ".xlsx", ".ods", ".ppt", ".pptx", ".epub", ".ipynb"),
    *(".csv", ".tsv", ".jsonl", ".parquet", ".arrow", ".feather", ".npy", ".pkl", ".zip", ".gz"),
}
_OTHER_TEXT = {".txt", ".rst", ".tex", ".xml", ".yaml", ".yml", ".toml", ".adoc"}


def format_of(path: str, option: str, *, fragment: bool) -> str:
    """json, markdown or html, by the extension. A fragment is always HTML, and may go in any text file."""
    extension = Path(path).suffix.lower()
    if extension in _NEVER_HTML or (extension in _OTHER_TEXT and not fragment):
        way_out = ""
        if extension in (".png", ".svg", ".jpg", ".jpeg"):
            way_out = " For pictures, give --charts a folder."
        elif extension == ".pdf":
            way_out = " For a PDF, print the page from a browser."
        raise InputError(f"{option} {visible(path)}: a report is written as .html, .md or .json.{way_out}")
    return "html" if fragment else _FORMATS.get(extension, "html")


def is_standard_output(name: str) -> bool:
    return _descriptor(name) == 1


def check_outputs(outputs: Mapping[str, str], inputs: Iterable[str]) -> None:
    """`outputs` holds the path that each option names."""
    sources = [Path(name).resolve() for name in inputs if os.path.exists(name)]  # noqa: PTH110 - never raises
    taken: dict[object, str] = {}
    for option, name in outputs.items():
        with _writing(name):
            descriptor = _descriptor(name)
            path = Path(os.path.realpath(name))
            other = taken.setdefault(path if descriptor is None else descriptor, option)
            if other != option:
                raise InputError(
                    f"{other} and {option} both write to {visible(name)}. Give each its own path."
                )
            if name == _STANDARD_OUTPUT:
                continue
            with suppress(FileNotFoundError):
                path.stat()  # which fails for a loop of links
            if path.is_dir():
                raise InputError(f"{option} {visible(name)} is a folder. Give the path of a file.")
            for source in sources:
                if (path.is_file() and source.exists() and path.samefile(source)) or source in path.parents:
                    relation = "inside the input folder" if source.is_dir() else "also an input"
                    raise InputError(f"{option} {visible(name)} is {relation}. Write it somewhere else.")


def check_folder(folder: str, inputs: Iterable[str]) -> None:
    """Of `--charts`."""
    if folder in ("", _STANDARD_OUTPUT) or (os.path.exists(folder) and not os.path.isdir(folder)):  # noqa: PTH110, PTH112 - never raise
        raise InputError(f"--charts {visible(folder)} is no folder. Give the path of one, new or not.")
    check_outputs({"--charts": str(Path(folder, "matrix.svg"))}, inputs)


def write_outputs(texts: Mapping[str, str | bytes]) -> None:
    """Every file is written in full beside its target before any target is replaced."""
    contents = {
        name: text if isinstance(text, bytes) else text.encode(errors="replace")
        for name, text in texts.items()
    }
    with ExitStack() as cleanup:
        drafts = {}
        for name, content in contents.items():
            with _writing(name):
                if _descriptor(name) is None and (Path(name).is_file() or not Path(name).exists()):
                    drafts[name] = _draft(Path(name).resolve(), content, cleanup)
        for name in [name for name in contents if name not in drafts]:
            # A reader that closes its pipe early, as `head` does, has what it wants.
            with _writing(name), suppress(BrokenPipeError):
                _write_to_stream(name, contents[name])
        for name, draft in drafts.items():
            with _writing(name):
                draft.replace(Path(name).resolve())


@contextmanager
def _writing(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        place = "Standard output" if name == _STANDARD_OUTPUT else visible(name)
        raise InputError(f"{place} cannot be written: {error.strerror}. Choose another path.") from None


def _descriptor(name: str) -> int | None:
    """The open file that a name such as /dev/stdout stands for. It may be a log, so it is never replaced."""
    if name == _STANDARD_OUTPUT:
        return 1
    path = Path(name)
    for _ in range(_MOST_LINKS):
        path = Path(os.path.realpath(path.parent), path.name)
        if match := _DESCRIPTOR.fullmatch(path.as_posix()):
            return int(match[1])
        if not os.path.islink(path):  # noqa: PTH114 - never raises
            break
        path = path.parent / path.readlink()
    return None


def _write_to_stream(name: str, content: bytes) -> None:
    descriptor = _descriptor(name)
    if descriptor is None:  # a device or a named pipe
        Path(name).write_bytes(content)
    elif descriptor != 1:
        with open(descriptor, "wb", closefd=False) as stream:
            stream.write(content)
    elif sys.stdout is None:
        raise OSError(errno.EBADF, "it is closed")
    else:
        sys.stdout.flush()
        # Past the buffer, where what failed to be written would stay and fail again at exit.
        unbuffered = getattr(sys.stdout.buffer, "raw", sys.stdout.buffer)
        left = memoryview(content)
        while left:
            left = left[unbuffered.write(left) :]


def _draft(target: Path, content: bytes, cleanup: ExitStack) -> Path:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".reportgen-{os.urandom(6).hex()}.tmp")
    with draft.open("xb") as file:
        cleanup.callback(draft.unlink, missing_ok=True)
        if target.exists():
            shutil.copymode(target, draft)
        file.write(content)
    return draft
