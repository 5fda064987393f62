"""Trains the context network to pick the corpus's word from among its homophones and others."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from kakiwake.check.homophones.context_net import SLOTS, surroundings, vocabulary_rows
from kakiwake.check.homophones.encoding import KANJI_BUCKETS, TAGS, encode_words
from kakiwake.lab.data.corpus import TaggedCorpus
from kakiwake.progress import Progress

_VOCABULARY = 60_000
_CONTEXT_SIZE, _HIDDEN_SIZE, _TARGET_SIZE = 56, 320, 64
_BATCH, _RIVALS, _STRANGERS = 4096, 3, 256
# Uses of a word beyond this count for less, so that rare homophones get their turn.
_COMMON = 2500
_EPOCHS = 2
_STEP = "Training the context network"


class _Net(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        sizes = {
            "context": (_VOCABULARY + 1, _CONTEXT_SIZE),
            "context_tag": (TAGS, _CONTEXT_SIZE),
            "target": (_VOCABULARY + 1, _TARGET_SIZE),
            "target_tag": (TAGS, _TARGET_SIZE),
            "kanji": (KANJI_BUCKETS, _TARGET_SIZE),
        }
        self.tables = nn.ParameterDict({n: torch.randn(size) * 0.03 for n, size in sizes.items()})
        self.hidden = nn.Linear((SLOTS + 1) * _CONTEXT_SIZE, _HIDDEN_SIZE)
        self.output = nn.Linear(_HIDDEN_SIZE, _TARGET_SIZE)

    def embed(self, table: str, rows: NDArray[Any]) -> torch.Tensor:
        flat = self.tables[table].index_select(0, torch.from_numpy(rows.astype(np.int64).ravel()))
        vectors: torch.Tensor = flat.view(*rows.shape, -1)
        return vectors

    def arrays(self) -> dict[str, Any]:
        arrays = {}
        for name, parameter in self.tables.items():
            table = parameter.detach().numpy()
            # 63 levels lose nothing measurable, and compress well.
            arrays[name + "_scale"] = scale = np.abs(table).max(axis=1, keepdims=True) / 31
            arrays[name] = np.rint(table / scale).astype(np.int8)
        for name, layer in (("hidden", self.hidden), ("output", self.output)):
            arrays[name] = layer.weight.detach().numpy().T.copy()
            arrays[name + "_bias"] = layer.bias.detach().numpy()
        return arrays


def train_context_net(corpus: TaggedCorpus, path: Path, progress: Progress) -> None:
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    types = encode_words(corpus.types)
    uses = np.bincount(corpus.words, corpus.weights(), len(types))
    bases, base_of_type = np.unique(types["base"], return_inverse=True)
    base_uses = np.bincount(base_of_type, uses)
    vocabulary = np.sort(bases[np.argsort(-base_uses, kind="stable")[:_VOCABULARY]])
    rows = vocabulary_rows(vocabulary, types["base"])
    rivals = _rival_table(corpus, uses, random)
    keep = np.minimum(1, (_COMMON / base_uses[base_of_type]) ** 0.6) * (types["first_kanji"] > 0)
    keep[[analysis.pos[1] in ("固有名詞", "数詞") for _, analysis in corpus.types]] *= 0.2
    chances = keep.astype(np.float32)[corpus.words] * corpus.weights()
    words = types[["surface", "is_content"]].astype([("surface", "?"), ("is_content", "?")])[
        corpus.words
    ]

    net = _Net()

    def targets(ids: NDArray[Any]) -> torch.Tensor:
        return (
            net.embed("target", rows[ids])
            + net.embed("target_tag", types["tag"][ids])
            + net.embed("kanji", types["first_kanji"][ids])
            + net.embed("kanji", types["last_kanji"][ids])
        )

    def loss(slots: NDArray[Any], topic: NDArray[Any], right: NDArray[Any]) -> torch.Tensor:
        in_slots = net.embed("context", rows[slots]) + net.embed("context_tag", types["tag"][slots])
        inputs = torch.cat([in_slots.flatten(1), net.embed("context", rows[topic]).mean(1)], 1)
        contexts = net.output(net.hidden(inputs).relu())
        own = np.c_[right, rivals[right[:, None], random.integers(0, 16, (len(right), _RIVALS))]]
        strangers = right[:_STRANGERS]
        logits = torch.cat(
            [(targets(own) * contexts[:, None]).sum(2), contexts @ targets(strangers).T], 1
        )
        base = base_of_type[right][:, None]
        void = np.c_[(base_of_type[own] == base) | (own == 0), base_of_type[strangers] == base]
        void[:, 0] = False
        return -logits.masked_fill(torch.from_numpy(void), -1e4).log_softmax(1)[:, 0].mean()

    dense = [*net.hidden.parameters(), *net.output.parameters()]
    groups = [{"params": net.tables.parameters(), "lr": 1e-2}, {"params": dense, "lr": 2e-3}]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.03, fused=True)
    batches = max(1, int(chances.sum(dtype=np.float64)) // _BATCH)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.01, _EPOCHS * batches)
    for epoch in range(_EPOCHS):
        at = np.flatnonzero(random.random(len(chances), np.float32) < chances)
        around = [
            [corpus.words[where] for where in surroundings(words, part, part)]
            for part in np.array_split(at, 8)
        ]
        slots, topic = (np.concatenate(parts) for parts in zip(*around, strict=True))
        for done, batch in enumerate(np.array_split(random.permutation(len(at)), batches)):
            optimiser.zero_grad()
            torch.autograd.backward(loss(slots[batch], topic[batch], corpus.words[at[batch]]))
            optimiser.step()
            schedule.step()
            progress(_STEP, epoch * batches + done, _EPOCHS * batches)
    np.savez_compressed(path, vocabulary=vocabulary, **net.arrays())


def _rival_table(
    corpus: TaggedCorpus, uses: NDArray[Any], random: np.random.Generator
) -> NDArray[np.int32]:
    """Sixteen homophones for each word, drawn by their use; 0 where it has none."""
    by_reading = defaultdict(list)
    for index, (surface, analysis) in enumerate(corpus.types):
        if analysis.reading and surface != analysis.reading and analysis.pos[1] != "固有名詞":
            by_reading[analysis.reading].append(index)
    table = np.zeros((len(corpus.types), 16), np.int32)
    for group in by_reading.values():
        for index in group:
            others = [other for other in group if corpus.types[other][0] != corpus.types[index][0]]
            if others:
                chances = uses[others] ** 0.5
                table[index] = random.choice(others, 16, p=chances / chances.sum())
    return table
