"""`_thread`. Games import it even where they go on to do without it."""


def start_new_thread(function: object, arguments: object) -> None:
    raise NotImplementedError("this game needs the second core of Thumby's processor")
