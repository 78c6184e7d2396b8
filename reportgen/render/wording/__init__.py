"""The sentences that the page, the Markdown, the JSON and the terminal share."""
