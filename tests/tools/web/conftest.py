import pytest

from tests.support.browser import chromium, wait_until


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


class Tab:
    def __init__(self, context, url):
        self.page = context.new_page()
        self.printed, self.requests = [], []
        self.page.on("console", lambda message: self.printed.append(message.text))
        self.page.on("pageerror", lambda error: self.printed.append(f"error {error}"))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(url)
        self.run_frames()

    def run_frames(self):
        start = self.page.evaluate("globalThis.pillbox?.frames ?? 0")
        wait_until(self.page, f"globalThis.pillbox?.frames > {start + 2}")

    def last(self, word):
        self.run_frames()
        return [line.split()[1] for line in self.printed if line.startswith(word)][-1]


@pytest.fixture
def open_tab(browser):
    contexts = []

    def open_tab(url, script="", beside=None, **options):
        contexts.append(beside.page.context if beside else browser.new_context(**options))
        contexts[-1].add_init_script(script)
        return Tab(contexts[-1], url)

    yield open_tab
    for context in contexts:
        context.close()
