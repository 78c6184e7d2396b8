"""Step 6: does this look like a mistake? One small function for each suspicion, listed in `run.py`."""
