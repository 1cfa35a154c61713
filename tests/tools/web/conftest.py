import pytest

from tests.support.browser import chromium
from tests.tools.web.tabs import Tab, page_of


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def publish(tmp_path):
    def publish(rom):
        page = tmp_path / f"{rom.file_name}.html"
        page.write_text(page_of(rom), encoding="utf-8")
        return page.as_uri()

    return publish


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
