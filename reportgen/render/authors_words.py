"""What the author adds to a report: a note in Markdown, and facts that may be web addresses."""

import re

from markupsafe import Markup

from reportgen.text import visible

_WEB_ADDRESS = re.compile(r"https?://[^\s<>\"`\\]{1,2000}", re.IGNORECASE)
_TOP_HEADING = 3  # below the report's own


def is_web_address(text: str) -> bool:
    return bool(_WEB_ADDRESS.fullmatch(text)) and visible(text) == text


def note_html(note: str | None) -> Markup:
    """On one line. Raw HTML stays text, and an image becomes a link, so that nothing is fetched."""
    if not note:
        return Markup()
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    html = parser.render("\n".join(visible(line.expandtabs(4)) for line in note.splitlines()))
    # Every < that is left starts a tag of the parser's own.
    html = re.sub(
        r'<img src="([^"]*)" alt="([^"]*)"[^>]*>',
        lambda image: f'<a href="{image[1]}">{image[2] or image[1]}</a>',
        html,
    )
    html = re.sub(r"<(/?)h(\d)>", lambda tag: f"<{tag[1]}h{min(int(tag[2]) + _TOP_HEADING - 1, 6)}>", html)
    html = re.sub(r"<pre>.*?</pre>", lambda code: code[0].replace("\n", "&#10;"), html, flags=re.DOTALL)
    return Markup(" ".join(map(visible, html.strip().split("\n"))))
