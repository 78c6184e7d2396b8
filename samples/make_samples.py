"""Write the sample files. Needs scikit-learn: `pip install ".[test]"`, then run this file."""

from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer, load_diabetes, load_digits
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict, train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

FOLDER = Path(__file__).parent

WORKED_EXAMPLES = {
    "languages": {
        ("English", "English"): 23,
        ("English", "Polish"): 2,
        ("Polish", "Polish"): 14,
        ("Spanish", "Spanish"): 14,
        ("Spanish", "Polish"): 1,
    },
    "fruit": {
        ("apple", "apple"): 10,
        ("apple", "tomato"): 1,
        ("tomato", "tomato"): 1,
        ("tomato", "apple"): 2,
    },
    "spam": {("spam", "spam"): 95, ("wanted", "spam"): 5},
}


def save(name, table):
    table.to_csv(FOLDER / f"{name}.csv", index=False, float_format="%.6g", lineterminator="\n")


def split(labels):
    train, test = train_test_split(np.arange(len(labels)), test_size=0.5, random_state=0, stratify=labels)
    return train, np.sort(test)


def logistic_regression():
    return make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))


def digits():
    pixels, labels = load_digits(return_X_y=True)
    train, test = split(labels)
    ink = pd.qcut(pixels[test].sum(axis=1), 3, labels=["light", "medium", "heavy"])
    for name, model in [
        ("digits_logistic", logistic_regression()),
        ("digits_bayes", GaussianNB(var_smoothing=0.01)),
    ]:
        model.fit(pixels[train], labels[train])
        table = pd.DataFrame(
            {"id": test, "y_true": labels[test], "y_pred": model.predict(pixels[test]), "ink": ink}
        )
        probabilities = pd.DataFrame(model.predict_proba(pixels[test]), columns=model.classes_)
        save(name, table.join(probabilities.add_prefix("p_")))


def breast_cancer():
    data = load_breast_cancer()
    # Four of the thirty measurements leave the model enough errors to be worth a report.
    features, labels = data.data[:, [0, 1, 4, 8]], data.target_names[data.target]
    train, test = split(labels)
    model = logistic_regression().fit(features[train], labels[train])
    table = pd.DataFrame({"id": test, "y_true": labels[test], "y_pred": model.predict(features[test])})
    probabilities = pd.DataFrame(model.predict_proba(features[test]), columns=model.classes_)
    save("breast_cancer", table.join(probabilities.add_prefix("p_")))


def fraud():
    """Made-up payments, 2% of them fraud. The new model ranks better, but not the app's own kind of fraud."""
    random = np.random.default_rng(0)
    rows = 8000
    is_fraud = random.permutation(rows) < 160
    channel = random.choice(["shop", "web", "app"], rows, p=[0.4, 0.35, 0.25])
    month = random.choice([f"2026-{number:02}" for number in range(7, 13)], rows)
    shared_noise = random.normal(size=rows)
    for name, signal, threshold in [
        ("fraud_old", 1.9, 0.3),
        ("fraud_new", np.where(channel == "app", 1.2, 3.0), 0.04),
    ]:
        evidence = signal * is_fraud + 0.8 * shared_noise + 0.6 * random.normal(size=rows)
        score = LogisticRegression().fit(evidence[:, None], is_fraud).predict_proba(evidence[:, None])[:, 1]
        score = score.round(4).clip(0.0001, 0.9999)
        columns = {
            "y_true": np.where(is_fraud, "fraud", "ok"),
            "y_pred": np.where(score >= threshold, "fraud", "ok"),
            "p_fraud": score,
            "p_ok": 1 - score,
        }
        save(name, pd.DataFrame(columns | ({"channel": channel, "month": month} if "new" in name else {})))


def cross_validated():
    """Five models on every digit, each row predicted in the fold that left it out of training."""
    pixels, labels = load_digits(return_X_y=True)
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    table = pd.DataFrame({"id": np.arange(len(labels)), "fold": 0, "y_true": labels})
    for number, (_, test) in enumerate(folds.split(pixels, labels), 1):
        table.loc[test, "fold"] = number
    models = {
        "svm": SVC(),
        "neighbours": KNeighborsClassifier(),
        "forest": RandomForestClassifier(random_state=0),
        "logistic": logistic_regression(),
        "tree": DecisionTreeClassifier(random_state=0),
    }
    for name, model in models.items():
        table[name] = cross_val_predict(model, pixels, labels, cv=folds)
    save("digits_models", table)


def article_tags():
    """Made-up articles with any number of tags. Business is taken for economy, and health is missed."""
    random = np.random.default_rng(1)
    rows = 1200
    tags = np.array(["business", "economy", "health", "politics", "science", "sport"])
    has_tag = random.random((rows, len(tags))) < [0.2, 0.15, 0.08, 0.3, 0.12, 0.2]
    evidence = 5.0 * has_tag - 3 + 1.3 * random.normal(size=has_tag.shape)
    leaning = 1.6 * random.normal(size=rows) * has_tag[:, :2].any(axis=1)
    evidence[:, :2] += np.column_stack([leaning, -leaning]) + 1.2 * has_tag[:, 1::-1]
    evidence[:, 2] -= 2
    table = pd.DataFrame({"id": range(rows), "y_true": ["|".join(tags[row]) for row in has_tag]})
    scores = pd.DataFrame((1 / (1 + np.exp(-evidence))).round(4), columns=tags)
    table["y_pred"] = ["|".join(tags[row]) for row in scores.to_numpy() >= 0.5]
    save("article_tags", table.join(scores.add_prefix("p_")))


def tickets():
    """Made-up support tickets, whose classes are paths. Errors favour the nearest classes."""
    tree = {
        "Billing/Invoices": ["copy", "wrong amount", "tax number"],
        "Billing/Refunds": ["damaged item", "late refund"],
        "Delivery/Domestic": ["late", "lost", "wrong address"],
        "Delivery/Abroad": ["late", "customs"],
        "Account/Access": ["password", "two-step code", "locked"],
        "Account/Privacy": ["export data", "delete account"],
    }
    paths = [(*group.split("/"), leaf) for group, leaves in tree.items() for leaf in leaves]
    closeness = np.array(
        [[1 + 4 * (a[0] == b[0]) + 12 * (a[:2] == b[:2]) + 110 * (a == b) for b in paths] for a in paths]
    )
    random = np.random.default_rng(2)
    true = random.integers(len(paths), size=1500)
    predicted = [random.choice(len(paths), p=closeness[one] / closeness[one].sum()) for one in true]
    labels = np.array(["/".join(path) for path in paths])
    save("tickets", pd.DataFrame({"y_true": labels[true], "y_pred": labels[predicted]}))


def diabetes():
    """How far the disease advanced in a year, in fifths from 1 to 5."""
    features, advance = load_diabetes(return_X_y=True)
    grade = pd.qcut(advance, 5, labels=False) + 1
    predicted = cross_val_predict(LinearRegression(), features, grade).round().clip(1, 5).astype(int)
    save("diabetes_grades", pd.DataFrame({"y_true": grade, "y_pred": predicted}))


if __name__ == "__main__":
    for name, cells in WORKED_EXAMPLES.items():
        rows = [pair for pair, count in cells.items() for _ in range(count)]
        save(name, pd.DataFrame(rows, columns=["y_true", "y_pred"]))
    digits()
    breast_cancer()
    fraud()
    cross_validated()
    article_tags()
    tickets()
    diabetes()
