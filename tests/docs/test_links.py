"""The links between the project's Markdown pages, as GitHub follows them."""

import re
from collections import Counter
from functools import cache
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

from pillbox_base.paths import ROOT

INDEX = ROOT / "docs" / "README.md"
MANUAL = {*ROOT.glob("docs/**/*.md"), *ROOT.glob("boards/*.md")}
OTHERS = ("*.md", "games/*/*.md", "sdk/examples/*/*.md", "tests/released/*/*.md")
PAGES = sorted(MANUAL.union(*map(ROOT.glob, OTHERS)))


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links(page):
    """The file and the anchor of each link or picture that stays in the project."""
    for child in (child for token in tokens(page) for child in token.children or ()):
        if address := child.attrGet("href") or child.attrGet("src"):
            parts = urlsplit(address)
            if not parts.scheme:
                file = page.parent / unquote(parts.path) if parts.path else page
                yield file.resolve(), unquote(parts.fragment)


@cache
def anchors(page):
    titles = Counter(
        re.sub(r"[^\w -]", "", tokens(page)[at + 1].content.lower()).replace(" ", "-")
        for at, token in enumerate(tokens(page))
        if token.type == "heading_open"
    )
    return {*titles, *(f"{title}-{n}" for title in titles for n in range(1, titles[title]))}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = [
        f"{page.relative_to(ROOT)} -> {file.name}#{anchor}"
        for page in PAGES
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_every_page_is_in_the_index():
    assert MANUAL - {file for file, _ in links(INDEX)} == {INDEX}
