"""The maintainers' generators and hooks. They are not shipped."""
