import pytest

from tests.support.browser import chromium
from tests.tools.web.marionette import firefox
from tests.tools.web.tabs import Tab, page_of


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def fox(tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("profile")) as browser:
        yield browser


@pytest.fixture(scope="package")
def onlooker(browser, tmp_path_factory):
    """A tab that only sees the storage. Tests share its context, which is slow to make."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(tmp_path_factory.mktemp("empty").as_uri())
        yield page


@pytest.fixture
def publish(tmp_path):
    def publish(rom):
        page = tmp_path / f"{rom.file_name}.html"
        page.write_text(page_of(rom), encoding="utf-8")
        return page.as_uri()

    return publish


@pytest.fixture
def open_tab(onlooker):
    """The tabs of one test share a storage, which is empty at first."""
    onlooker.evaluate("localStorage.clear()")
    yield lambda url, script="", plays=True: Tab(onlooker.context, url, script, plays)
    for page in onlooker.context.pages[1:]:
        page.evaluate("Storage.prototype.setItem = () => {}")  # it would save as it closes
        page.close()
