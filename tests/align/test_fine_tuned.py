from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from transformers import BertConfig, BertForMaskedLM, BertTokenizer, BertTokenizerFast

from kakiwake.align.cache import VectorCache
from kakiwake.align.corpora import trainer
from kakiwake.align.corpora.choices import ALL_LAYERS, PAPER, Training
from kakiwake.align.corpora.corpus import Tagged
from kakiwake.align.corpora.fine_tuned import fine_tuned_votes, training_pairs, voting_pairs
from kakiwake.align.corpora.pair_model import JointEncoder, token_window
from kakiwake.errors import KakiwakeError
from kakiwake.model.vectors import Occurrence
from kakiwake.progress import no_progress

MODEL = SimpleNamespace(name="tiny", device=SimpleNamespace(name="cpu"))


def uses(word, tags):
    return [
        Tagged(word, tag, Occurrence("一二手三"[: 3 + n % 2], 2, 3)) for n, tag in enumerate(tags)
    ]


@pytest.fixture
def load(tmp_path):
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *"一二手三"]
    (tmp_path / "vocab.txt").write_text("\n".join(tokens), encoding="utf-8")

    def tiny_bert(name, tokenizer=BertTokenizerFast):
        torch.manual_seed(0)
        config = BertConfig(len(tokens), 8, 2, 2, 16)
        return BertForMaskedLM(config), tokenizer(str(tmp_path / "vocab.txt"))

    return tiny_bert


def test_the_papers_figure_1_gives_six_pairs():
    senses = uses("一緒", "111222") + uses("手", "1")
    pairs = training_pairs(senses, Training())
    assert sorted(senses[a].tag == senses[b].tag for a, b in pairs) == [False] * 4 + [True] * 2


def test_every_use_votes_with_every_use_of_its_word():
    senses, categories = uses("手", "112") + uses("足", "1"), uses("手", "ab")
    assert voting_pairs(senses, categories, Training()) == [
        (a, b) for a in range(3) for b in (0, 1)
    ]
    assert len(voting_pairs(senses, categories, Training(voters_a_tag=1))) == 4


def test_a_classifier_taught_by_senses_matches_them_with_categories(tmp_path):
    senses = [use for word in range(30) for use in uses(str(word), "1122")] + uses("足", "1")
    categories = uses("0", "aab")
    chance = np.random.default_rng(0)
    meanings = chance.normal(size=(61, 32))
    vectors = meanings[[*(row // 2 for row in range(121)), 0, 0, 1]].astype(np.float32)
    settings = Training(learning_rate=0.02, epochs=20)
    votes = fine_tuned_votes(senses, categories, settings, vectors, VectorCache(MODEL, tmp_path))
    assert (votes["0", "1"], votes["0", "2"], votes["足", "1"]) == ({"a": 4}, {"b": 2}, {})


def test_a_corpus_with_nothing_to_contrast_is_refused(tmp_path, load):
    with pytest.raises(KakiwakeError, match="Nothing to learn"):
        fine_tuned_votes(
            uses("手", "11"), uses("手", "a"), PAPER, load, VectorCache(MODEL, tmp_path)
        )


@pytest.mark.parametrize("tokenizer", [BertTokenizer, BertTokenizerFast])
def test_the_window_holds_the_target(load, tokenizer):
    _, tokenizer = load("tiny", tokenizer)
    ids, target = token_window(tokenizer, Occurrence("一" * 600 + "手三" + "二" * 600, 600, 602))
    assert len(ids) == 62
    assert tokenizer.convert_ids_to_tokens([ids[at] for at in target]) == ["手", "三"]


def test_the_encoder_reads_both_targets_from_one_input(load):
    model, tokenizer = load("tiny")
    occurrences = [Occurrence("一手", 1, 2), Occurrence("二三手一", 2, 3)]
    u, v = JointEncoder((model.eval(), tokenizer), occurrences, 1)([(0, 1), (1, 1)])
    hidden = model.bert(**tokenizer("一手", "二三手一", return_tensors="pt")).last_hidden_state[0]
    torch.testing.assert_close(torch.stack([u[0], v[0]]), hidden[[2, 6]])


@pytest.mark.parametrize(("layers", "learning"), [(1, [0, 0, 1]), (ALL_LAYERS, [1, 1, 1])])
def test_only_the_chosen_layers_learn(load, layers, learning):
    body = JointEncoder(load("tiny"), [], layers).body
    parts = [body.embeddings, *body.encoder.layer]
    assert [next(part.parameters()).requires_grad for part in parts] == learning


@pytest.mark.parametrize("settings", [PAPER, Training(layers=1)])
@pytest.mark.parametrize("stop_at", [4, 8])
def test_an_interrupted_run_ends_as_an_unbroken_one(tmp_path, load, monkeypatch, settings, stop_at):
    monkeypatch.setattr(trainer, "_SECONDS_BETWEEN_SAVES", 0)
    settings = replace(settings, epochs=3, batch_size=3)
    steps = []

    def interrupt(step, done, total):
        steps.append((step, done))
        if len(steps) == stop_at:
            raise KeyboardInterrupt

    def run(name, progress):
        cache = VectorCache(MODEL, tmp_path / name, progress)
        votes = fine_tuned_votes(uses("手", "1122"), uses("手", "ab"), settings, load, cache)
        (path,) = cache.folder.glob("training-*")
        return votes, torch.load(path)["weights"]

    votes, weights = run("unbroken", no_progress)
    with pytest.raises(KeyboardInterrupt):
        run("resumed", interrupt)
    resumed_votes, resumed_weights = run("resumed", interrupt)
    assert len(steps) == len(set(steps)) + 1
    assert resumed_votes == votes
    torch.testing.assert_close(resumed_weights, weights, rtol=0, atol=0)
