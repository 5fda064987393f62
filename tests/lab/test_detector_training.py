"""A few steps of the real training, on a tiny model, through to the graphs that set-up makes."""

import numpy as np
import pytest
import torch
import transformers

from kakiwake.check.homophones.screen import Sources
from kakiwake.check.homophones.tables import TABLES
from kakiwake.lab.data.benchmark import TEXTBOOK, written_mistakes
from kakiwake.lab.data.injection import Injector
from kakiwake.lab.train.detector import training
from kakiwake.model.export.export import export_model
from kakiwake.model.language_model import LanguageModel
from kakiwake.model.store import DEFAULT_MODEL, DEFAULT_REVISION
from kakiwake.model.word_pieces import word_pieces
from kakiwake.progress import no_progress


@pytest.fixture
def tiny_roberta(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("roberta")
    tokenizer = transformers.AutoTokenizer.from_pretrained(DEFAULT_MODEL, revision=DEFAULT_REVISION)
    tokenizer.save_pretrained(folder)
    torch.manual_seed(0)
    config = transformers.XLMRobertaConfig(
        vocab_size=len(tokenizer),
        hidden_size=32,
        num_hidden_layers=4,
        num_attention_heads=2,
        intermediate_size=64,
        initializer_range=0.1,
    )
    transformers.XLMRobertaForMaskedLM(config).save_pretrained(folder)
    monkeypatch.setattr(training, "DEFAULT_MODEL", str(folder))
    monkeypatch.setattr(torch.nn.Module, "compile", lambda *_, **__: None)
    return str(folder)


def test_the_exported_detector_says_what_the_trained_one_does(tiny_roberta, tmp_path, monkeypatch):
    sources, trained, to_arrays = Sources(TABLES), [], training._arrays
    injector = Injector(sources.lexicon, sources.spellings, seed=0)
    sentences = [mistake.corrected for mistake in written_mistakes(TEXTBOOK)]
    monkeypatch.setattr(training, "_WARM_UP_STEPS", 1)
    monkeypatch.setattr(training, "_arrays", lambda *own: trained.extend(own) or to_arrays(*own))
    arrays = training.train_detector(sentences, injector, 8 * 1024, tmp_path, no_progress)
    np.savez(tmp_path / "adapters.npz", **arrays)
    for module in ("store", "export.export", "export.adapters"):
        monkeypatch.setattr(f"kakiwake.model.{module}.ADAPTERS", tmp_path / "adapters.npz")
    (folder := tmp_path / "model").mkdir()
    export_model(tiny_roberta, folder)

    model, (encoder, head) = LanguageModel("cpu", folder), trained
    text, words = "健康に感心がある。", ["関心", "寒心", "歓心"]
    ids = [model.manifest.start_id, *model.tokenizer.encode(text).ids, model.manifest.end_id]
    (reading,) = model.detector.read([text])
    with torch.no_grad():
        states = encoder(torch.tensor([ids]), torch.arange(len(ids))[None])[1:-1]
        alarms = head._alarms(states)[:, 0]
        fits = head._fits(states[:1], [word_pieces(model.tokenizer, word) for word in words])
    assert np.abs(arrays["layer.3.output.dense:up"]).max() > 0
    assert reading.states == pytest.approx(states.numpy(), abs=0.1)
    assert reading.alarms == pytest.approx(alarms.numpy(), abs=0.1)
    assert model.detector.fits(reading.states[:1], [words]) == pytest.approx(
        fits[0].numpy(), abs=0.1
    )
