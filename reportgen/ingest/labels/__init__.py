"""Step 5: spellings become labels. The rules run on distinct values, so their cost does not grow with rows.

A spelling is a cell's text. Spellings of one thing share a code, and `--names` may give a code
another label. `label_map.py` leads.
"""
