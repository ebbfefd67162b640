"""What needs no table: the score pad, the judge, the look-back and the catalogue."""
