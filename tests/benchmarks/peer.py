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


def sklearn_multilabel(table, output):
    from sklearn.metrics import classification_report
    from sklearn.preprocessing import MultiLabelBinarizer

    if "y_true" in table:
        sides = [
            [text.split("|") if text else [] for text in table[name].fillna("")]
            for name in ("y_true", "y_pred")
        ]
        binarizer = MultiLabelBinarizer().fit([*sides[0], *sides[1]])
        true, predicted = map(binarizer.transform, sides)
    else:
        names = [name.removeprefix("true_") for name in table if name.startswith("true_")]
        true, predicted = (table[[prefix + name for name in names]] for prefix in ("true_", "pred_"))
    Path(output).write_text(f"<pre>{classification_report(true, predicted, zero_division=0)}</pre>")


if __name__ == "__main__":
    name, source, output = sys.argv[1:]
    {"Evidently": evidently, "PyCM": pycm, "scikit-learn": sklearn, "multi-label": sklearn_multilabel}[name](
        pd.read_csv(source), output
    )
