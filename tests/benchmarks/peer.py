"""One peer's way from a CSV file to its finished report: peer.py NAME INPUT OUTPUT."""

import sys
from pathlib import Path

import pandas as pd


def evidently(table, output):
    from evidently import DataDefinition, Dataset, MulticlassClassification, Report
    from evidently.presets import ClassificationPreset

    task = MulticlassClassification(target="y_true", prediction_labels="y_pred")
    dataset = Dataset.from_pandas(table, data_definition=DataDefinition(classification=[task]))
    Report([ClassificationPreset()]).run(dataset).save_html(output)


def pycm(table, output):
    from pycm import ConfusionMatrix

    ConfusionMatrix(table["y_true"].to_numpy(), table["y_pred"].to_numpy()).save_html(
        output.removesuffix(".html")
    )


def sklearn(table, output):
    from sklearn.metrics import classification_report

    Path(output).write_text(f"<pre>{classification_report(table['y_true'], table['y_pred'])}</pre>")


if __name__ == "__main__":
    name, source, output = sys.argv[1:]
    {"Evidently": evidently, "PyCM": pycm, "scikit-learn": sklearn}[name](pd.read_csv(source), output)
