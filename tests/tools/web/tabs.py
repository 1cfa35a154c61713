"""An exported page, open in Chromium."""

from functools import cache

from pillbox_tools.web.export import game_page
from tests.support.browser import wait_until

page_of = cache(game_page)


class Tab:
    def __init__(self, context, url, plays=True):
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
