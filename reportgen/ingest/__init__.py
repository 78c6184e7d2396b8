"""Files, frames and arrays in, Tally out. `read.py` is the way in."""
