"""Step 2: which column plays which part. `choose.py` makes the Layout that `parts.py` describes."""
