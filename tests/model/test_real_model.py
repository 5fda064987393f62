import json
import shutil

import numpy as np
import pytest

from kakiwake.errors import SetupNeededError
from kakiwake.model.language_model import LanguageModel
from kakiwake.model.span_scores import compare_wordings
from kakiwake.model.store import TOKENIZER
from kakiwake.model.vectors import Occurrence, word_vectors


def test_a_word_of_two_tokens_is_scored_by_the_chain_rule(language_model):
    pair = ("企業は利益を追及する。", "企業は利益を追求する。")
    ((two, one),) = compare_wordings(language_model, [pair])
    mask, at = language_model.manifest.mask_id, len(two.before)
    inputs = [(*two.before, first, mask, *two.after) for first in (mask, two.tokens[0])]
    steps = dict(language_model.predict(inputs, [[at], [at + 1]]))
    assert two.log_probs == [steps[step][0, token] for step, token in enumerate(two.tokens)]
    assert len(one.tokens) == 1
    assert one.total > two.total


def test_a_score_does_not_depend_on_its_batch(language_model):
    pair = ("問題は以外と簡単だった。", "問題は意外と簡単だった。")
    others = [(f"{noun}は以外と簡単だった。", f"{noun}は意外と簡単だった。") for noun in "話答国車"]
    assert compare_wordings(language_model, [*others, pair])[-1:] == compare_wordings(
        language_model, [pair]
    )


def test_text_cannot_spell_a_special_token(language_model):
    manifest = language_model.manifest
    ids = language_model.tokenizer.encode("<s>と<mask>と</s>と<pad>\0 1").ids
    assert not {manifest.start_id, manifest.mask_id, manifest.end_id} & set(ids)


def test_pruning_leaves_japanese_tokenised_as_before(language_model, model_folder):
    from transformers import AutoTokenizer

    text = "２０２４年、彼女は「責任の追及」をテーマに、ｶﾀｶﾅ語を3つ選んだ。"
    pieces = json.loads((model_folder / TOKENIZER).read_bytes())["model"]["vocab"]
    ours = [pieces[token][0] for token in language_model.tokenizer.encode(text).ids]
    assert ours == AutoTokenizer.from_pretrained(language_model.name).tokenize(text)


def test_vectors_tell_senses_apart_in_text_of_any_length(language_model):
    texts = ["右の手を伸ばす。", "あ、" * 600 + "左の手を握る。", "もう打つ手がない。"]
    occurrences = [Occurrence(text, text.index("手"), text.index("手") + 1) for text in texts]
    hand, other_hand, means = word_vectors(language_model, occurrences, [8])[:, 0]
    assert np.linalg.norm(hand - other_hand) < np.linalg.norm(hand - means)


def test_a_missing_or_damaged_model_asks_for_set_up(model_folder, tmp_path):
    with pytest.raises(SetupNeededError, match="No model"):
        LanguageModel()
    for name in ("manifest.json", TOKENIZER):
        shutil.copy(model_folder / name, tmp_path)
    (tmp_path / "quantised.onnx").write_bytes(b"cut short")
    with pytest.raises(SetupNeededError, match="cannot be used"):
        LanguageModel("cpu", tmp_path)
