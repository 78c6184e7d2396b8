"""One peer's way from the input to its finished report: peer.py FUNCTION INPUT OUTPUT."""

import sys
from pathlib import Path


def read(source):
    import pandas as pd

    return pd.read_json(source, lines=True) if source.endswith(".jsonl") else pd.read_csv(source)


def evidently(source, output):
    from evidently import DataDefinition, Dataset, MulticlassClassification, Report
    from evidently.presets import ClassificationPreset

    task = MulticlassClassification(target="y_true", prediction_labels="y_pred")
    dataset = Dataset.from_pandas(read(source), data_definition=DataDefinition(classification=[task]))
    Report([ClassificationPreset()]).run(dataset).save_html(output)


def pycm(source, output):
    from pycm import ConfusionMatrix

    table = read(source)
    matrix = ConfusionMatrix(table["y_true"].to_numpy(), table["y_pred"].to_numpy())
    matrix.save_html(output.removesuffix(".html"))


def sklearn(source, output):
    from sklearn.metrics import classification_report

    table = read(source)
    Path(output).write_text(classification_report(table["y_true"], table["y_pred"]))


def sklearn_logits(source, output):
    import numpy as np
    from scipy.special import softmax
    from sklearn import metrics

    true, scores = np.load("labels.npy"), softmax(np.load(source), axis=1)
    figures = [
        metrics.classification_report(true, scores.argmax(axis=1)),
        metrics.roc_auc_score(true, scores, multi_class="ovr"),
        metrics.average_precision_score(true, scores),
        metrics.log_loss(true, scores),
        metrics.top_k_accuracy_score(true, scores, k=5),
    ]
    Path(output).write_text("\n".join(map(str, figures)))


def sklearn_joined(source, output, sparse=False):
    from sklearn.metrics import classification_report
    from sklearn.preprocessing import MultiLabelBinarizer

    table = read(source).fillna("")
    sides = [[text.split("|") if text else [] for text in table[name]] for name in ("y_true", "y_pred")]
    binarizer = MultiLabelBinarizer(sparse_output=sparse).fit([*sides[0], *sides[1]])
    Path(output).write_text(classification_report(*map(binarizer.transform, sides), zero_division=0))


def sklearn_joined_sparse(source, output):
    sklearn_joined(source, output, sparse=True)


def sklearn_columns(source, output):
    from sklearn.metrics import classification_report

    table = read(source)
    names = [name.removeprefix("true_") for name in table if name.startswith("true_")]
    true, predicted = (table[[prefix + name for name in names]] for prefix in ("true_", "pred_"))
    Path(output).write_text(classification_report(true, predicted, zero_division=0))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
