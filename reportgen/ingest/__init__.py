"""Files, frames and arrays in, a Tally out. `read.py` shows the flow, and each folder is one step of it."""
