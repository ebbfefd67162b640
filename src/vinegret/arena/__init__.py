"""Duplicate matches between bots, and what they prove."""
