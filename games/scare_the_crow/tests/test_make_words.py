"""The script that makes the word list."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.util import module_from_spec, spec_from_file_location

import pytest

from .bot import GAME, dictionary

_spec = spec_from_file_location("make_words", GAME / "wordlist" / "make_words.py")
make_words = module_from_spec(_spec)
_spec.loader.exec_module(make_words)

WORDS = ["jazz", "retain", "pumpkin", "straw"]
LIST = b"V1 4......\nRETAIN....\nSTRAW.....\nPUMPKIN...\nJAZZ......\n"


@pytest.fixture
def output(tmp_path):
    path = tmp_path / "déjà vu.txt"
    path.write_bytes(b"old")
    return path


@pytest.fixture
def make(output):
    return lambda source: make_words.main([str(source), "-o", str(output)])


@pytest.fixture
def serve(monkeypatch):
    """Gives the URL of a loopback server that answers as told."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    answer = {}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(answer["status"])
            self.send_header("Content-Type", answer["kind"])
            self.send_header("Content-Length", answer["length"] or len(answer["body"]))
            self.end_headers()
            self.wfile.write(answer["body"])

        def log_message(self, *arguments):
            pass

    def serve(body, status=200, kind="text/plain", length=None):
        answer.update(body=body, status=status, kind=kind, length=length)
        return f"http://127.0.0.1:{server.server_port}/words?number=4"

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield serve
        server.shutdown()


def test_the_games_list_is_made_from_its_source_and_is_large(make, output):
    assert make(GAME / "wordlist" / "english.txt") == 0
    assert output.read_text() == (GAME / "assets" / "words.txt").read_text()
    assert len(set(dictionary())) == len(dictionary()) >= 2000


FORMS = [
    "\n".join(WORDS).encode(),
    b"\xef\xbb\xbf# Mine\r\n\r\n Straw \r\nJAZZ\r\njazz\r\npumpkin\t# orange\r\nretain\r\n",
    json.dumps(WORDS, indent=1).encode(),
    b"\xef\xbb\xbf" + json.dumps(WORDS).encode(),
]


@pytest.mark.parametrize("data", FORMS)
def test_a_file_is_graded_easiest_first(make, output, tmp_path, data):
    (tmp_path / "source").write_bytes(data)
    assert make(tmp_path / "source") == 0
    assert output.read_bytes() == LIST


@pytest.mark.parametrize("data", FORMS)
def test_a_url_gives_the_same_list(make, output, serve, data):
    assert make(serve(data)) == 0
    assert output.read_bytes() == LIST


def test_words_that_cannot_be_played_are_left_out_and_reported(make, output, serve, capsys):
    unfit = ["cat", "straße", "ice cream", "extraordinary"]
    assert make(serve(json.dumps(WORDS + unfit).encode())) == 0
    assert output.read_bytes() == LIST
    assert "Left out 4" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ({"body": b"", "status": 404}, "404"),
        ({"body": b"<p>\nsign\nhere\nplease\nthanks", "kind": "text/html"}, "web page"),
        ({"body": FORMS[0], "length": 500}, "cut short"),
        ({"body": b"x" * 5001}, "limit"),
        ({"body": "crow".encode("utf-16")}, "not UTF-8"),
        ({"body": b'["crow",\n oops]'}, "line 2"),
        ({"body": b'{"error": "no key"}'}, "array of words"),
        ({"body": b"[" * 5000}, "JSON"),
        ({"body": b"crow\nstraw"}, "2 usable words"),
    ],
)
def test_a_bad_answer_is_explained_and_the_old_list_kept(
    make, output, serve, capsys, monkeypatch, answer, reason
):
    monkeypatch.setattr(make_words, "MOST_BYTES", 5000)
    assert make(serve(**answer)) == 1
    assert reason in capsys.readouterr().err
    assert output.read_bytes() == b"old"


def test_a_missing_file_is_explained(make, tmp_path, capsys):
    assert make(tmp_path / "none.txt") == 1
    assert "none.txt: cannot be read" in capsys.readouterr().err


def test_the_source_is_never_overwritten(make, output):
    output.write_bytes(FORMS[0])
    assert make(output) == 1
    assert output.read_bytes() == FORMS[0]
