import pytest

from pillbox_tools.rom.new_project import start_project
from tests.tools.edit.user import User
from tests.tools.run.fixtures import home  # noqa: F401


@pytest.fixture
def project(tmp_path):
    start_project(tmp_path / "my gamé")
    return tmp_path / "my gamé"


@pytest.fixture
def editor():
    """Opens the window on a project. One that is still open is closed first, as by a crash."""
    users = []

    def start(project):
        while users:
            users.pop().window.close()
        users.append(User(project))
        return users[0]

    yield start
    for user in users:
        user.window.close()


@pytest.fixture
def user(editor, project):
    return editor(project)
