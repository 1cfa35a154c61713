"""The Pillbox SDK: `screen`, `buttons`, `sound`, `save`, `assets`, `scene` and helpers."""
