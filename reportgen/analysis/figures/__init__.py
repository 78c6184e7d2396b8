"""Every figure, one record each, by what it is computed from. `catalogue.py` gathers them."""
