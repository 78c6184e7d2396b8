"""Delimited text. pyarrow parses each block that is regular, and the `csv` module any that is not."""
