"""Step 1: whatever the user gave becomes a Table. One module for each format; `open.py` picks among them."""
