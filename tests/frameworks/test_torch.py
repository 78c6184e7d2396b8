"""PyTorch, and Keras and Transformers on top of it. The models are tiny and untrained."""

import numpy as np
import pytest

import reportgen
from tests.helpers import cells, labels, library, value
from tests.outputs_of_models import ANIMALS, as_probabilities, assert_figures_of, logits_and_labels
from tests.recipes import run_recipe

pytestmark = pytest.mark.xdist_group("torch")
LOGITS, LABELS = logits_and_labels()
WORDS = ["[PAD]", "[UNK]", "purr", "bark", "tweet", "fur", "wing", "paw"]
TOKENS = np.random.default_rng(0).integers(2, len(WORDS), (len(LABELS), 12))


@pytest.fixture
def torch():
    torch = library("torch")
    torch.manual_seed(0)
    return torch


@pytest.fixture
def transformers(torch, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return library("transformers")


def tiny_bert(transformers, head):
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    config = transformers.BertConfig(
        vocab_size=len(WORDS), id2label=dict(enumerate(ANIMALS)), initializer_range=0.7, **sizes
    )
    return getattr(transformers, f"BertFor{head}Classification")(config).eval()


def trainer_of(transformers, model):
    arguments = transformers.TrainingArguments("out", use_cpu=True, report_to=[], disable_tqdm=True)
    return transformers.Trainer(model, arguments)


@pytest.mark.parametrize("kind", ["float32", "float16", "bfloat16"])
def test_the_pytorch_recipe(torch, kind):
    model = torch.nn.Linear(3, 3, dtype=getattr(torch, kind))
    inputs = torch.tensor(LOGITS, dtype=getattr(torch, kind))
    assert model(inputs).requires_grad
    document = run_recipe("PyTorch", labels=torch.tensor(LABELS), model=model, inputs=inputs)
    assert_figures_of(document, LABELS, as_probabilities(model(inputs).tolist()))


def test_a_list_of_tensors_is_a_row_each(torch):
    rows = list(torch.tensor(LOGITS, requires_grad=True))
    report = reportgen.evaluate(list(torch.tensor(LABELS)), rows)
    assert_figures_of(report.to_dict(), LABELS, as_probabilities(LOGITS))


def test_a_single_logit_goes_through_the_sigmoid_when_told(torch):
    truth, logits = torch.tensor(LABELS == 1).float()[:, None], torch.tensor(LOGITS[:, 1:2] - 1.5)
    document = reportgen.evaluate(truth, logits, scores_are="logits").to_dict()
    loss = torch.nn.functional.binary_cross_entropy_with_logits(logits, truth.double())
    assert value(document, "log_loss") == pytest.approx(loss.item())
    assert value(document, "accuracy") == pytest.approx(((logits > 0) == truth).double().mean().item())
    with pytest.raises(reportgen.InputError, match="scores_are="):
        reportgen.evaluate(truth, logits)


def test_the_keras_recipe(torch, tmp_path, monkeypatch):
    monkeypatch.setenv("KERAS_BACKEND", "torch")
    monkeypatch.setenv("KERAS_HOME", str(tmp_path))
    keras = library("keras")
    keras.utils.set_random_seed(0)
    model = keras.Sequential([keras.layers.Dense(3, activation="softmax")])
    document = run_recipe("Keras", y_one_hot=keras.utils.to_categorical(LABELS), model=model, x_test=LOGITS)
    assert_figures_of(document, LABELS, model.predict(LOGITS))
    assert labels(document) == ANIMALS

    scores = keras.Sequential([keras.layers.Dense(1, activation="sigmoid")]).predict(LOGITS)
    report = reportgen.evaluate(LABELS % 2, scores)
    assert report["accuracy"].value == pytest.approx(np.mean((scores[:, 0] >= 0.5) == LABELS % 2))


def test_the_trainer_recipe(transformers):
    model = tiny_bert(transformers, "Sequence")
    trainer = trainer_of(transformers, model)
    test_set = [{"input_ids": row, "label": label} for row, label in zip(TOKENS, LABELS, strict=True)]
    document = run_recipe("Transformers: Trainer", trainer=trainer, model=model, test_set=test_set)
    output = trainer.predict(test_set)
    assert_figures_of(document, LABELS, as_probabilities(output.predictions))
    assert value(document, "log_loss") == pytest.approx(output.metrics["test_loss"], abs=1e-4)
    assert labels(document) == ANIMALS


def test_the_trainer_recipe_scores_each_token_that_has_a_label(transformers):
    model = tiny_bert(transformers, "Token")
    trainer = trainer_of(transformers, model)
    tags = np.where(TOKENS == 7, -100, TOKENS % 3)
    test_set = [{"input_ids": row, "labels": own} for row, own in zip(TOKENS, tags, strict=True)]
    document = run_recipe("Transformers: Trainer", trainer=trainer, model=model, test_set=test_set)
    logits = trainer.predict(test_set).predictions
    assert_figures_of(document, tags[tags >= 0], as_probabilities(logits[tags >= 0]))
    assert document["skipped_rows"] == (tags < 0).sum()


def test_the_pipeline_recipe(torch, transformers):
    tokenizers = library("tokenizers")
    words = tokenizers.Tokenizer(tokenizers.models.WordLevel({w: i for i, w in enumerate(WORDS)}, "[UNK]"))
    words.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    model = tiny_bert(transformers, "Sequence")
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_object=words)
    classifier = transformers.pipeline("text-classification", model=model, tokenizer=tokenizer, device="cpu")
    texts, truth = [" ".join(WORDS[token] for token in row) for row in TOKENS], np.array(ANIMALS)[LABELS]

    whole = run_recipe("Transformers: pipeline", true_labels=truth, classifier=classifier, texts=texts)
    probabilities = as_probabilities(model(torch.tensor(TOKENS)).logits.tolist())
    assert_figures_of(whole, LABELS, probabilities, within=1e-3)

    winners = reportgen.evaluate(truth, classifier(texts)).to_dict()
    assert cells(winners) == cells(whole)
    assert value(winners, "ece") == pytest.approx(value(whole, "ece"))
    best_two = reportgen.evaluate(truth, classifier(texts, top_k=2)).to_dict()
    assert value(best_two, "top2") == value(whole, "top2")
    assert "log_loss" not in best_two["overall"]
