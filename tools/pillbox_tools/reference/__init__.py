"""Makes docs/sdk.md from the SDK's docstrings: `python -m pillbox_tools.reference`."""
