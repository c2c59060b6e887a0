"""Mending a game's mix-ups in its own file.

Each faulty read becomes a call of a stub, which makes the same read with the other device taken
out. `cures` decides what each read needs, `stubs` writes the code, and `rooms` finds it a place.
`binary` gets both into a .prg or a disk, through any packers, and `source` makes a patch. Nothing
is given out that has not passed `checks`. `run.py` is the way in.
"""
