"""The `acme` command."""
