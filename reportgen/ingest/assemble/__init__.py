"""Step 7: the Counts, with labels in place of spellings, become the Tally. `tally.py` leads."""
