"""Names for files on the card. They are ASCII, since FatFs does not speak UTF-8."""

import hashlib
import json
import re
import unicodedata


def save_name(author: str, game_id: str) -> str:
    return f"{ascii_words(game_id).lower()[:16] or 'game'}-{_fingerprint(author, game_id)[:16]}"


def card_file_name(name: str) -> str:
    """Names that differ stay different, so that one game never replaces another."""
    name = unicodedata.normalize("NFC", name)
    if re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9 _.()-]{0,63}", name):
        return f"{name}.rom"
    return f"{ascii_words(name)[:48] or 'game'}-{_fingerprint(name)[:6]}.rom"


def ascii_words(text: str) -> str:
    unaccented = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return "_".join(re.findall(r"[A-Za-z0-9]+", unaccented))


def _fingerprint(*texts: str) -> str:
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()
