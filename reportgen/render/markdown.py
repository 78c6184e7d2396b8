"""The Markdown summary for pull requests. Every list in it is capped, so its length is too."""

import re

from reportgen.analysis.evaluation import Evaluation
from reportgen.analysis.findings import weakest_first
from reportgen.options import Options
from reportgen.render.templating import environment
from reportgen.render.voice import MarkdownVoice
from reportgen.render.wording.summary import HEADLINES, Summary

MAX_CLASSES, MAX_GATES, MAX_LISTED = 15, 15, 8
# Words and mild punctuation, with no run of hexadecimal digits that GitHub could take for a commit.
_HARMLESS = re.compile(r"(?!.*([0-9a-f]{7}|www\.|gh-\d))([^\W_]|[ ,.'’()%/+=–-]|: ){1,120}", re.IGNORECASE)


def render_markdown(evaluation: Evaluation, options: Options) -> str:
    voice = MarkdownVoice(options.lang)
    summary, model = Summary(evaluation, voice), evaluation.model
    title = options.title or voice.say("Classification report")
    everyone = range(len(model.confusion.classes))
    text = (
        environment(html=False)
        .get_template("summary.md")
        .render(
            title=title if _HARMLESS.fullmatch(title) else voice.quote(title, 120),
            meta=options.meta,
            evaluation=evaluation,
            model=model,
            comparison=evaluation.comparison,
            summary=summary,
            positions=everyone if len(everyone) <= MAX_CLASSES else weakest_first(model)[:MAX_CLASSES],
            addresses=[
                *HEADLINES,
                *summary.score_headlines(),
            ],
            max_gates=MAX_GATES,
            max_listed=MAX_LISTED,
            # In a table, a bar ends the cell even inside a code span.
            cell=lambda text: text.replace("|", r"\|"),
            voice=voice,
            numbers=voice.numbers,
            say=voice.say,
            say_count=voice.say_count,
        )
    )
    return re.sub(r"\n{3,}", "\n\n", text).rstrip() + "\n"
