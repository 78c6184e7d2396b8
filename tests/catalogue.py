"""Finds every message in the code and the templates. Run it to bring the catalogues up to date."""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from reportgen.options import LANGUAGES

ROOT = Path(__file__).parent.parent
TRANSLATED = [language for language in LANGUAGES if language != "en"]
KEYWORDS = {"say": (1,), "N_": (1,), "say_count": (1, 2), "N_plural": (1, 2)}
METHODS = [
    ("**.py", "python"),
    ("**.html", "jinja2.ext:babel_extract"),
    ("**.md", "jinja2.ext:babel_extract"),
]


def messages():
    """Each is a string, or a singular and a plural."""
    options = {pattern: {"silent": "false"} for pattern, _ in METHODS}
    return list(
        dict.fromkeys(
            message
            for folder in ("reportgen", "templates")
            for _, _, message, _, _ in extract_from_dir(ROOT / folder, METHODS, options, KEYWORDS)
        )
    )


def path_of(language):
    return ROOT / "templates" / "locales" / f"{language}.po"


def read(language):
    if not path_of(language).exists():
        return Catalog(language, project="reportgen", fuzzy=False, header_comment="")
    with path_of(language).open("rb") as file:
        return read_po(file)


def write(language, catalogue):
    """Only the header fields that gettext needs, so that the file holds no dates."""
    header = {
        "Language": language,
        "Content-Type": "text/plain; charset=utf-8",
        "Plural-Forms": catalogue.plural_forms,
    }
    lines = "".join(f'"{name}: {value}\\n"\n' for name, value in header.items())
    with path_of(language).open("wb") as file:
        file.write(f'msgid ""\nmsgstr ""\n{lines}\n'.encode())
        write_po(file, catalogue, width=0, omit_header=True, ignore_obsolete=True)


if __name__ == "__main__":
    template = Catalog()
    for message in messages():
        template.add(message)
    for language in TRANSLATED:
        catalogue = read(language)
        catalogue.update(template, no_fuzzy_matching=True)
        write(language, catalogue)
