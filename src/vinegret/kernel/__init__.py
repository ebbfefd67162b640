"""The rules again, on bitmasks and compiled by Numba, with the searches that run on them.

Compiled code is serial, releases the GIL and allocates nothing. It all lives in this folder,
because the disk cache is keyed by the files here.
"""
