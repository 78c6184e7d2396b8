"""Seeded scores, and scikit-learn's figures to hold a report of them to."""

import numpy as np
import pytest
from scipy.special import softmax
from sklearn import metrics

from tests.helpers import value

ANIMALS = ["cat", "dog", "bird"]


def logits_and_labels(rows=120, classes=3, seed=0):
    random = np.random.default_rng(seed)
    labels = random.permutation(np.arange(rows) % classes)
    logits = 2 * random.normal(size=(rows, classes)) + 3 * np.eye(classes)[labels]
    return logits + random.normal(size=(rows, 1)), labels


def as_probabilities(logits):
    return softmax(np.asarray(logits, np.float64), axis=-1)


def assert_figures_of(document, labels, probabilities, within=1e-6):
    """`labels` holds the position of each row's true class among the probabilities."""
    labels, probabilities = np.asarray(labels), np.asarray(probabilities, np.float64)
    one_hot = np.eye(probabilities.shape[1])[labels]
    expected = {
        "accuracy": metrics.accuracy_score(labels, probabilities.argmax(axis=1)),
        "macro.f1": metrics.f1_score(labels, probabilities.argmax(axis=1), average="macro"),
        "macro.average_precision": metrics.average_precision_score(one_hot, probabilities),
        "log_loss": -np.log(probabilities[one_hot == 1]).mean(),
    }
    assert {address: value(document, address) for address in expected} == pytest.approx(expected, abs=within)
    assert document["rows"] == len(labels)
