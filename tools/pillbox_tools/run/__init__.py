"""`pillbox run`.

A `Playthrough` is one game from power-on, and a headless run only steps that. A run in real time
has two threads, which share an `Exchange` and a `HangGuard` and nothing else:

    the main thread       `App`, the window; `ConsoleThread`, which starts and stops the other
    the console's thread  `Supervisor` chooses the game, and a `Timeline` moves its `Playthrough`
"""
