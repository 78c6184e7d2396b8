"""Prints pip constraints that hold each dependency at its lower bound."""

import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())["project"]
for requirement in project["dependencies"]:
    print(requirement.replace(">=", "=="))
print("pyspark<4.2")  # later ones refuse the oldest pyarrow
