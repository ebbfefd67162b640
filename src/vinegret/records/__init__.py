"""Matches as JSON, and cards and moves as people type them."""
