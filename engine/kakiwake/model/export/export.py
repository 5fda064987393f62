"""A masked language model, from PyTorch to a folder that `LanguageModel` opens."""

import hashlib
import shutil
import warnings
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from optimum.exporters.onnx import onnx_export_from_model

import kakiwake_resources
from kakiwake.errors import KakiwakeError
from kakiwake.messages import Message
from kakiwake.model import runtime
from kakiwake.model.export.adapters import merge_adapters
from kakiwake.model.export.graph import layers_between, rewire
from kakiwake.model.export.pretrained import load_pretrained
from kakiwake.model.export.quantise import Array, WeightsFile, quantise
from kakiwake.model.export.vocabulary import prune_tokenizer, splits_words
from kakiwake.model.store import (
    ADAPTERS,
    DETECTOR_GRAPHS,
    FLOAT_DETECTOR_GRAPHS,
    FLOAT_GRAPH,
    GLANCE_LAYER,
    QUANTISED_GRAPH,
    TOKENIZER,
    WEIGHTS,
    Manifest,
    checksum,
)
from kakiwake.model.tokenizer import Tokenizer
from kakiwake.progress import Progress, no_progress

_EXPORT = Message("Exporting the model to ONNX")
_QUANTISE = Message("Quantising the model")
_VERIFY = Message("Checking the model against PyTorch")
_DETECTOR = Message("Adapting the model to homophones")
_STEPS = 4
# How far a graph may be from PyTorch: in log-probabilities, or for the detector in its states.
_TOLERANCES = {
    FLOAT_GRAPH: 0.01,
    QUANTISED_GRAPH: 0.5,
    FLOAT_DETECTOR_GRAPHS[-1]: 0.01,
    DETECTOR_GRAPHS[-1]: 0.3,
}
_MASK_EVERY = 6


def export_model(name: str, folder: Path, progress: Progress = no_progress) -> None:
    """Fills `folder`. A graph that strays from PyTorch is refused."""
    model, manifest = prune_model(name, folder, progress)
    onnx.save(_float_graph(model, folder), folder / FLOAT_GRAPH)

    progress(_QUANTISE, 1, _STEPS)
    feeds = list(_masked_sentences(Tokenizer(folder, manifest), manifest))
    unseen = feeds[::4]
    del feeds[::4]
    weights = WeightsFile(folder / WEIGHTS)
    quantise(folder / FLOAT_GRAPH, folder / QUANTISED_GRAPH, feeds, weights)
    manifest = replace(manifest, table_offset=weights.offsets[runtime.TOKEN_TABLE])

    progress(_VERIFY, 2, _STEPS)
    graphs = (FLOAT_GRAPH, QUANTISED_GRAPH)
    differences = {graph: _difference(model, folder / graph, unseen) for graph in graphs}
    if merge_adapters(model, manifest.fingerprint, folder):
        progress(_DETECTOR, 3, _STEPS)
        manifest = replace(manifest, adapters=checksum(ADAPTERS))
        _export_detector(model, folder, feeds, weights)
        for names in (FLOAT_DETECTOR_GRAPHS, DETECTOR_GRAPHS):
            differences[names[-1]] = _state_difference(model, [folder / n for n in names], unseen)
    for name, difference in differences.items():
        if not difference <= _TOLERANCES[name]:
            raise KakiwakeError(
                Message(
                    "{graph} strays from PyTorch by {difference:.2f}. Choose another model.",
                    graph=name,
                    difference=difference,
                )
            )
    checksums = {path.name: checksum(path) for path in sorted(folder.iterdir())}
    replace(manifest, checksums=checksums).write(folder)


def prune_model(name: str, folder: Path, progress: Progress) -> tuple[Any, Manifest]:
    """The PyTorch model with only the tokens that Japanese needs. Writes their tokenizer."""
    model, tokenizer = load_pretrained(name, progress)
    progress(_EXPORT, 0, _STEPS)
    spec, kept = prune_tokenizer(tokenizer)
    (folder / TOKENIZER).write_text(spec, encoding="utf-8")
    _keep_tokens(model, kept)
    return model, Manifest(
        name=name,
        fingerprint=_fingerprint(model),
        layers=model.config.num_hidden_layers,
        hidden=model.get_input_embeddings().embedding_dim,
        tokens=len(kept),
        longest=model.config.max_position_embeddings - 2,
        start_id=kept.index(tokenizer.cls_token_id),
        end_id=kept.index(tokenizer.sep_token_id),
        mask_id=kept.index(tokenizer.mask_token_id),
        unknown_id=kept.index(tokenizer.unk_token_id),
        splits_words=splits_words(tokenizer),
    )


def _keep_tokens(model: Any, kept: list[int]) -> None:
    embeddings, head = model.get_input_embeddings(), model.get_output_embeddings()
    embeddings.weight = torch.nn.Parameter(embeddings.weight[kept])
    # Untied: the table and the head are stored in different forms.
    head.weight = torch.nn.Parameter(head.weight[kept])
    head.bias = torch.nn.Parameter(head.bias[kept])
    model.config.vocab_size = len(kept)
    model.config.tie_word_embeddings = False


def _fingerprint(model: Any) -> str:
    digest = hashlib.sha256()
    for _, weights in sorted(model.base_model.named_parameters()):
        digest.update(weights.detach().contiguous().numpy())
    return digest.hexdigest()[:16]


def _float_graph(model: Any, folder: Path) -> onnx.ModelProto:
    scratch = folder / "export"
    with warnings.catch_warnings(action="ignore"):
        onnx_export_from_model(
            model, scratch, task="fill-mask", opset=18, do_validation=False, no_post_process=True
        )
        graph: onnx.ModelProto = runtime.fuse_transformer(
            scratch / "model.onnx", model.config.num_attention_heads, model.config.hidden_size
        )
    shutil.rmtree(scratch)
    rewire(graph)
    return graph


def _export_detector(
    model: Any, folder: Path, feeds: list[dict[str, Array]], weights: WeightsFile
) -> None:
    whole, cuts = _float_graph(model, folder), (0, GLANCE_LAYER, model.config.num_hidden_layers)
    for name, (first, last) in zip(FLOAT_DETECTOR_GRAPHS, pairwise(cuts), strict=True):
        onnx.save(layers_between(whole, first, last), folder / name)
    del whole
    feeds = [{"input_ids": feed["input_ids"]} for feed in feeds]
    for source, target in zip(FLOAT_DETECTOR_GRAPHS, DETECTOR_GRAPHS, strict=True):
        quantise(folder / source, folder / target, feeds, weights)
        feeds = _passed_on(folder / source, feeds)


def _passed_on(graph: Path, feeds: list[dict[str, Array]]) -> list[dict[str, Array]]:
    session = runtime.open_session(graph, runtime.CPU)
    return [{"states": session.run(None, feed)[0]} for feed in feeds]


def _masked_sentences(tokenizer: Tokenizer, manifest: Manifest) -> Iterator[dict[str, Array]]:
    text = (kakiwake_resources.FOLDER / "calibration.txt").read_text(encoding="utf-8")
    for sentence in text.splitlines():
        tokens = tokenizer.encode(sentence).ids[: manifest.longest - 2]
        ids = np.array([[manifest.start_id, *tokens, manifest.end_id]], dtype=np.int64)
        masked = range(1, len(tokens) + 1)[::-_MASK_EVERY][1:] or range(1, 2)
        ids[0, masked] = manifest.mask_id
        yield {"input_ids": ids, "positions": np.array([(0, at) for at in masked], dtype=np.int64)}


def _difference(model: Any, graph: Path, feeds: list[dict[str, Array]]) -> float:
    """The mean absolute difference in log-probability over PyTorch's 100 likeliest tokens."""
    session = runtime.open_session(graph, runtime.CPU)
    differences = []
    for feed in feeds:
        with torch.no_grad():
            logits = model(torch.from_numpy(feed["input_ids"])).logits[0, feed["positions"][:, 1]]
        expected, likeliest = logits.log_softmax(-1).topk(min(100, logits.shape[-1]))
        (actual,) = session.run(["log_probs"], feed)
        differences.append(np.take_along_axis(actual, likeliest.numpy(), 1) - expected.numpy())
    return float(np.abs(np.concatenate(differences)).mean())


def _state_difference(model: Any, graphs: list[Path], feeds: list[dict[str, Array]]) -> float:
    """The mean absolute difference in the last layer, as a share of how much its states vary."""
    inputs = [feed["input_ids"] for feed in feeds]
    with torch.no_grad():
        theirs = np.concatenate(
            [model.base_model(torch.from_numpy(ids))[0][0].numpy() for ids in inputs]
        )
    feeds = [{"input_ids": ids} for ids in inputs]
    for graph in graphs:
        feeds = _passed_on(graph, feeds)
    ours = np.concatenate([feed["states"][0] for feed in feeds])
    return float(np.abs(ours - theirs).mean() / np.abs(theirs - theirs.mean(axis=0)).mean())
