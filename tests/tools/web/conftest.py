from functools import cache

import pytest

from pillbox_tools.web.export import game_page
from tests.support.browser import chromium, wait_until

_page_of = cache(game_page)


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def publish(tmp_path):
    def publish(rom):
        page = tmp_path / f"{rom.file_name}.html"
        page.write_text(_page_of(rom), encoding="utf-8")
        return page.as_uri()

    return publish


class Tab:
    def __init__(self, context, url, plays):
        self.page = context.new_page()
        self.printed, self.requests = [], []
        self.page.on("console", lambda message: self.printed.append(message.text))
        self.page.on("pageerror", lambda error: self.printed.append(f"error {error}"))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(url)
        if plays:
            self.run_frames()

    def run_frames(self):
        start = self.page.evaluate("globalThis.pillbox?.frames ?? 0")
        wait_until(self.page, f"globalThis.pillbox?.frames > {start + 2}")

    def last(self, word):
        self.run_frames()
        return self.said(word)[-1]

    def said(self, word):
        return [line.split()[1] for line in self.printed if line.startswith(word)]


@pytest.fixture
def open_tab(browser):
    contexts = []

    def open_tab(url, script="", beside=None, plays=True, **options):
        contexts.append(beside.page.context if beside else browser.new_context(**options))
        contexts[-1].add_init_script(script)
        return Tab(contexts[-1], url, plays)

    yield open_tab
    for context in contexts:
        context.close()
