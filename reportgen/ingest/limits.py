"""How much input is too much. docs/input.md lists these, with the limits of single formats."""

MAX_ROWS = 10**12
MAX_LABELS = 50_000
MAX_SLICES = 200
MAX_MODELS = 200
MAX_SCORES = 50_000_000  # for each of up to two models; more models share what two would have
MAX_GRADES = 1_000
