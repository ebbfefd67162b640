"""The rules of Vinegret as pure functions. "Rule N" points to docs/rules.md."""
