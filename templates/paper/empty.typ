// Compiling this makes typst forget: see characters/paper/typesetting.py.
