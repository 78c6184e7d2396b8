"""Step 3: batches of cells become Rows. `stream.py` leads; `decode.py` has a decoder for each shape."""
