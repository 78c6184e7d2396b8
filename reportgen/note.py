"""`--note`: the author's own words, given directly or in a file."""

from pathlib import Path

from reportgen.errors import InputError
from reportgen.options import Data, is_note_file
from reportgen.text import visible

LONGEST_NOTE = 10_000  # characters


def read_note(note: Data) -> str | None:
    if note is None:
        return None
    text = str(note)
    if is_note_file(note):
        try:
            with Path(note).open(encoding="utf-8-sig") as file:
                text = file.read(LONGEST_NOTE + 1)
        except OSError as error:
            raise InputError(
                f"{visible(text)} cannot be read: {error.strerror}. Check the path of --note."
            ) from None
        except UnicodeError:
            raise InputError(f"{visible(text)} is not valid UTF-8 text. Save it as UTF-8.") from None
    if len(text) > LONGEST_NOTE:
        raise InputError(f"--note takes up to {LONGEST_NOTE:,} characters. Link to anything longer.")
    return text
