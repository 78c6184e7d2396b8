"""One module for each kind of input. Each offers a Table; `open.py` picks among them."""
