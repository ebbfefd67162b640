"""A table as a value: seats, keys and revisions, folded from its log. Nothing here does I/O."""
