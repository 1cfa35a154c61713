// When this tab plays: it takes its games over, rests while hidden, and gives way to a later tab.

const POLL_MS = 25;
const MOST_POLLS = 80; // a tab that has crashed or frozen never answers
const CATCH_UP_MS = 100; // a tab that was suspended hears late of what others have stored
const WATCH_MS = 500;

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

class Session {
  hasTurn = false;
  hasGame = false; // one is running, from the save as it stands
  #isClaimed = false;
  #claims = 0;

  constructor({ turn, transfers, titles, keep, pause, powerOn }) {
    Object.assign(this, { turn, transfers, titles, keep, pause, powerOn });
    // A browser may end a hidden page without a word, so this is the last sure moment to save.
    addEventListener("pagehide", () => this.#hide());
    document.addEventListener("visibilitychange", () => document.hidden ? this.#hide() : this.#wake());
    addEventListener("pageshow", (event) => event.persisted && this.#wake());
    addEventListener("storage", () => this.#giveWayIfLost());
    setInterval(() => this.#giveWayIfLost(), WATCH_MS); // the event may come before the value, or never
  }

  // Takes the turn and plays. `prepare` runs in between, when no other tab can write.
  async start(prepare) {
    const claim = ++this.#claims;
    await this.#shown();
    if (claim !== this.#claims) return;
    this.#giveWayIfLost();
    this.#rest();
    this.#isClaimed = false;
    question.hidden = true;
    this.turn.claim();
    for (let polls = 0; polls < MOST_POLLS && this.turn.must_wait(); polls++) await sleep(POLL_MS);
    await this.#shown();
    if (claim !== this.#claims) return;
    this.#isClaimed = true;
    if (!this.#resume()) return;
    prepare?.();
    if (!this.hasGame) this.#chooseSaves(Object.keys(this.titles));
  }

  keepProgress() {
    if (this.hasTurn && this.hasGame) this.keep();
  }

  async #shown() {
    while (document.hidden) await sleep(POLL_MS);
  }

  #hide() {
    this.#rest();
    this.pause(); // so that the player comes back to the menu, and not to a game in full flight
  }

  #rest() {
    this.keepProgress();
    this.hasTurn = false;
    this.turn.end();
  }

  async #wake() {
    await sleep(CATCH_UP_MS);
    if (!document.hidden) this.#resume();
  }

  #resume() {
    this.#giveWayIfLost();
    if (this.#isClaimed) this.turn.begin();
    return (this.hasTurn = this.#isClaimed);
  }

  #giveWayIfLost() {
    if (!this.#isClaimed || !this.turn.is_lost()) return;
    this.#rest();
    this.#isClaimed = this.hasGame = false;
    const what = Object.keys(this.titles).length === 1 ? "This game" : "One of these games";
    ask(`${what} was started in another tab or window, so it has stopped here.`, [
      ["Play here instead", () => this.start().catch(fail)],
    ]);
  }

  #chooseSaves([name, ...rest], remark = "") {
    if (!name) {
      question.hidden = true;
      this.powerOn();
      this.hasGame = true;
      return;
    }
    const offers = JSON.parse(this.transfers.offers(name));
    if (!offers.length) return this.#chooseSaves(rest);
    // The click may be the first that a tab hears after it is shown.
    const choice = (label, act) => [label, () => this.#resume() && act()];
    const adopt = (title) => this.transfers.adopt(name, title)
      ? this.#chooseSaves(rest)
      : this.#chooseSaves([name, ...rest], " The browser's storage has no room for that copy.");
    ask(
      `“${this.titles[name]}” has no save here yet. If it is the same game under a new title, `
        + `it can go on with a copy of the old save.${remark}`,
      [
        ...offers.map((title) => choice(
          title === null ? "Copy an older page's save" : `Copy the save of “${title}”`,
          () => adopt(title),
        )),
        choice("Start afresh", () => {
          this.transfers.start_afresh(name);
          this.#chooseSaves(rest);
        }),
      ],
    );
  }
}
