"""Makes docs/make/sdk.md from the SDK's docstrings: `python -m tools.scripts.reference`."""
