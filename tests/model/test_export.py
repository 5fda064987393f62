import numpy as np
import pytest
import torch
import transformers

from kakiwake import Checker
from kakiwake.errors import KakiwakeError
from kakiwake.model.export import export
from kakiwake.model.export.export import export_model
from kakiwake.model.language_model import LanguageModel
from kakiwake.model.store import DEFAULT_MODEL

TEXTS = [
    "問題は意外と簡単だった。",
    "ｱﾊﾟｰﾄの家賃は　５万円、荷物は3㎏。",
    "Kakiwake 0.1 を（静かに）使う。",
    "部下を𠮟る 😀",
]


@pytest.fixture(scope="module")
def exported(tiny_bert, tmp_path_factory):
    folder = tmp_path_factory.mktemp("モデル 1")
    export_model(str(tiny_bert), folder)
    return LanguageModel("cpu", folder)


@pytest.mark.parametrize("text", TEXTS)
def test_tokens_equal_those_of_bert_japanese_tokenizer(exported, tiny_bert, text):
    theirs = transformers.BertJapaneseTokenizer.from_pretrained(tiny_bert)
    assert list(exported.tokenizer.encode(text).ids) == theirs.encode(text)[1:-1]


def test_token_spans_lead_back_through_normalisation(exported):
    text = "ｱﾊﾟｰﾄの問題"
    assert text[slice(*exported.tokenizer.encode(text).spans[-1])] == "問題"


def test_predictions_and_vectors_follow_pytorch(exported, tiny_bert):
    ids = exported.tokenizer.encode(TEXTS[0]).ids
    theirs = transformers.BertForMaskedLM.from_pretrained(tiny_bert)
    with torch.no_grad():
        output = theirs(torch.tensor([[2, *ids, 3]]), output_hidden_states=True)
    ((_, log_probs),) = exported.predict([ids], [[0, 2]])
    ((_, vectors),) = exported.hidden([ids], [1, -1])
    assert np.abs(log_probs - output.logits[0, [1, 3]].log_softmax(-1).numpy()).mean() < 0.1
    assert np.abs(vectors[:, 0] - output.hidden_states[1][0, 1:-1].numpy()).mean() < 0.1
    assert np.abs(vectors[:, 1] - output.hidden_states[2][0, 1:-1].numpy()).mean() < 0.1


def test_the_checker_says_that_its_weights_are_for_another_model(exported):
    assert DEFAULT_MODEL in Checker(model=exported).notice


def test_every_file_of_the_model_is_as_readable_as_the_rest(model_folder):
    assert len({path.stat().st_mode for path in model_folder.iterdir()}) == 1


def test_a_graph_that_strays_from_pytorch_is_refused(tiny_bert, tmp_path, monkeypatch):
    monkeypatch.setattr("kakiwake.model.export.quantise._WEIGHT_LIMIT", 0.4)
    with pytest.raises(KakiwakeError, match="strays from PyTorch"):
        export.export_model(str(tiny_bert), tmp_path)


def test_another_architecture_is_refused_by_name(tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "modernbert"}')
    with pytest.raises(KakiwakeError, match=r"is a modernbert model\. Only BERT"):
        export_model(str(tmp_path), tmp_path)


def test_a_model_without_a_fill_mask_head_is_refused(tiny_bert, tmp_path):
    transformers.BertModel.from_pretrained(tiny_bert).save_pretrained(tmp_path)
    transformers.AutoTokenizer.from_pretrained(tiny_bert).save_pretrained(tmp_path)
    with pytest.raises(KakiwakeError, match="no trained fill-mask head"):
        export_model(str(tmp_path), tmp_path)
