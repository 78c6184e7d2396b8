"""Tally in, Evaluation out. Numbers only: no sentences, charts or templates."""
