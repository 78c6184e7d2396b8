from itertools import count

import pytest
from playwright.sync_api import sync_playwright

from tests.helpers import program


@pytest.fixture(scope="session")
def browser():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens HTML text or a file. A script error fails the test, and no request leaves the machine."""
    errors, contexts, numbers = [], [], count()

    def open_page(source, width=1280, **options):
        if isinstance(source, str):
            (path := tmp_path / f"{next(numbers)}.html").write_text(source, encoding="utf-8")
            source = path
        contexts.append(
            browser.new_context(viewport={"width": width, "height": 800}, offline=True, **options)
        )
        page = contexts[-1].new_page()
        page.requested = []
        page.on("request", lambda request: page.requested.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(source.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
