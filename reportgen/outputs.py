"""Writing results so that a failure leaves every earlier file as it was."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from reportgen.errors import InputError
from reportgen.text import visible

STANDARD_OUTPUT = "-"


@contextmanager
def _writing(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"{visible(name)} cannot be written: {error.strerror}. Choose another path."
        ) from None


def check_outputs(outputs: Mapping[str, str], inputs: Iterable[str]) -> None:
    """`outputs` holds the path that each option names."""
    sources = [Path(name) for name in inputs if os.path.exists(name)]  # noqa: PTH110 - never raises
    taken: dict[object, str] = {}
    for option, name in outputs.items():
        with _writing(name):
            path = Path(name).resolve()
            other = taken.setdefault(name if name == STANDARD_OUTPUT else path, option)
            if other != option:
                raise InputError(
                    f"{other} and {option} both write to {visible(name)}. Give each its own path."
                )
            if name == STANDARD_OUTPUT:
                continue
            if path.is_dir():
                raise InputError(f"{option} {visible(name)} is a folder. Give the path of a file.")
            for source in sources:
                if (path.exists() and path.samefile(source)) or source.resolve() in path.parents:
                    relation = "inside the input folder" if source.is_dir() else "also an input"
                    raise InputError(f"{option} {visible(name)} is {relation}. Write it somewhere else.")


def write_outputs(texts: Mapping[str, str]) -> None:
    """Every file is written in full beside its target before any target is replaced."""
    contents = {name: text.encode(errors="replace") for name, text in texts.items()}
    with ExitStack() as cleanup:
        drafts = {}
        for name, content in contents.items():
            with _writing(name):
                if name != STANDARD_OUTPUT and (Path(name).is_file() or not Path(name).exists()):
                    drafts[name] = _draft(Path(name).resolve(), content, cleanup)
        for name in [name for name in contents if name not in drafts]:  # devices and pipes
            with _writing(name):
                if name == STANDARD_OUTPUT:
                    sys.stdout.buffer.write(contents[name])
                    sys.stdout.buffer.flush()
                else:
                    Path(name).write_bytes(contents[name])
        for name, draft in drafts.items():
            with _writing(name):
                draft.replace(Path(name).resolve())


def _draft(target: Path, content: bytes, cleanup: ExitStack) -> Path:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".reportgen-{os.urandom(6).hex()}.tmp")
    with draft.open("xb") as file:
        cleanup.callback(draft.unlink, missing_ok=True)
        if target.exists():
            shutil.copymode(target, draft)
        file.write(content)
    return draft
