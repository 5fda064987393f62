"""The order in which the committed tables are built."""

import json
import shutil
import zlib
from collections.abc import Collection
from contextlib import closing
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain
from pathlib import Path

import numpy as np
import torch

import kakiwake_resources
from kakiwake.check.homophones import tables as names
from kakiwake.check.homophones.lexicon import Lexicon
from kakiwake.check.homophones.network import Network
from kakiwake.check.homophones.spellings import Spellings
from kakiwake.check.homophones.tables import digest, verify_tables
from kakiwake.dictionary import jmdict
from kakiwake.dictionary.core import CORE_FOLDER
from kakiwake.dictionary.guide import GUIDE_FOLDER
from kakiwake.errors import KakiwakeError
from kakiwake.lab.data import benchmark, corpus
from kakiwake.lab.data.ime_words import read_ime_words
from kakiwake.lab.data.injection import Injector
from kakiwake.lab.data.overlap import Runs
from kakiwake.lab.data.read_marks import READ_MARKS
from kakiwake.lab.train.context_training import train_context_net
from kakiwake.lab.train.counting import CORPUS_FLOORS, count_corpus, count_terms
from kakiwake.lab.train.decision_fitting import fit_decision
from kakiwake.lab.train.detector.course import Course
from kakiwake.lab.train.detector.emphasis import emphasised
from kakiwake.lab.train.detector.planning import plan_course
from kakiwake.lab.train.detector.texts import read_texts
from kakiwake.lab.train.detector.training import train_detector
from kakiwake.lab.train.guide_tables import build_guide_pairs
from kakiwake.lab.train.lexicon import build_lexicon
from kakiwake.lab.train.memo import Memo, remember_states
from kakiwake.lab.train.phrases import count_phrases, dictionary_phrases
from kakiwake.lab.train.screen_fitting import fit_screen, gather_screen_examples
from kakiwake.lab.train.stages import Stages, files_of, stamp_of
from kakiwake.lab.train.topic_vectors import build_topic_vectors
from kakiwake.model.export.adapters import pack_adapters
from kakiwake.model.export.export import prune_model
from kakiwake.model.language_model import LanguageModel
from kakiwake.model.store import (
    ADAPTERS,
    ADAPTERS_CHECKSUM,
    DEFAULT_MODEL,
    DEFAULT_REVISION,
    checksum,
)
from kakiwake.model.tokenizer import Tokenizer
from kakiwake.progress import Progress
from kakiwake.storage import write_atomically

_FIRST_STAGES = ("tagged", "lexicon", "guide")
_TABLE_STAGES = (
    *_FIRST_STAGES,
    *("counts", "terms", "phrases", "context", "topics", "screen-examples", "screen", "memo"),
)
_DETECTOR_STAGES = (*_FIRST_STAGES, "course")
_LISTS = [kakiwake_resources.FOLDER / name for name in names.LISTS]
# Mistakes are made with these.
_SPELLING_LISTS = [path for path in _LISTS if path.name != names.IDIOMS]
_MEMO = "memo.sqlite"


@dataclass(frozen=True)
class Inputs:
    corpus: Path
    benchmark: Path
    ime_words: Path

    def corpus_files(self) -> list[Path]:
        return list(corpus.genres(self.corpus).values())

    def all_files(self) -> list[Path]:
        own = [READ_MARKS, *benchmark.WRITTEN.values(), *_dictionary_files()]
        return [*self.corpus_files(), *benchmark.files(self.benchmark), self.ime_words, *own]


def build_tables(
    inputs: Inputs, target: Path, work: Path, redo: Collection[str], progress: Progress
) -> None:
    """`target` changes only once everything has been built."""
    model = LanguageModel("cpu")
    _require_known(redo, _TABLE_STAGES)
    stages, staged = Stages(work, redo, progress), work / "tables"
    tagged, *vocabulary = _first_stages(inputs, stages)
    words, ime_words = cache(partial(corpus.read_tagged, tagged)), inputs.ime_words
    parts = [
        *vocabulary,
        stages.run(
            "counts",
            [tagged],
            lambda to: count_corpus(words(), to / names.CORPUS_COUNTS, CORPUS_FLOORS),
        ),
        stages.run(
            "terms",
            [ime_words],
            lambda to: count_terms(read_ime_words(ime_words), to / names.TERM_COUNTS),
        ),
        stages.run(
            "phrases",
            _dictionary_files(),
            lambda to: count_phrases(dictionary_phrases(), to / names.PHRASE_COUNTS),
        ),
        stages.run(
            "context",
            [tagged],
            lambda to: train_context_net(words(), to / names.CONTEXT_NET, progress),
        ),
        stages.run("topics", [tagged], lambda to: build_topic_vectors(words(), to / names.TOPICS)),
    ]
    words.cache_clear()
    shutil.rmtree(staged, ignore_errors=True)
    staged.mkdir()
    for path in (ADAPTERS, ADAPTERS_CHECKSUM, *chain.from_iterable(map(files_of, parts))):
        shutil.copyfile(path, staged / path.name)

    held_out = corpus.read_held_out(tagged)
    examples = stages.run(
        "screen-examples",
        [tagged, *parts, *_SPELLING_LISTS],
        lambda to: gather_screen_examples(held_out, staged, to / "rows.npz", progress),
    )
    screen = stages.run(
        "screen", [examples], lambda to: fit_screen(examples / "rows.npz", to / names.SCREEN)
    )
    shutil.copyfile(screen / names.SCREEN, staged / names.SCREEN)

    if "memo" in redo:
        (work / _MEMO).unlink(missing_ok=True)
    with closing(Memo(work / _MEMO)) as memo:
        remember_states(model, memo)
        fit = partial(fit_decision, model, staged, inputs.benchmark, held_out, memo, progress)
        fit().save(staged / names.DECISION)
        model.detector = None
        fit().save(staged / names.PLAIN_DECISION)
    _write_manifest(staged, model, inputs)
    _swap_in(staged, target)


def build_detector(
    inputs: Inputs,
    minutes: float,
    work: Path,
    redo: Collection[str],
    progress: Progress,
    *,
    afresh: bool,
) -> None:
    """Trains the adapters on. Set-up must then merge them, and the tables be fitted again."""
    _require_known(redo, _DETECTOR_STAGES)
    if not torch.cuda.is_available():
        raise KakiwakeError("Training the detector takes an NVIDIA GPU, and torch finds none.")
    stages = Stages(work, redo, progress)
    tagged, lexicon, guide = _first_stages(inputs, stages)
    (folder := work / "detector").mkdir(exist_ok=True)
    model, manifest = prune_model(DEFAULT_MODEL, folder, progress)
    tokenizer = Tokenizer(folder, manifest)

    def plan(to: Path) -> None:
        words = Lexicon(lexicon / names.LEXICON)
        spellings = Spellings(guide / names.GUIDE_PAIRS, words)
        injector = Injector(words, spellings, seed=0)
        texts, chances = read_texts(tagged, Runs(benchmark.all_text(inputs.benchmark)))
        chances = emphasised(texts, chances, injector, spellings)
        plan_course(texts, chances, injector, tokenizer).save(to)

    written = [*_dictionary_files(), *_SPELLING_LISTS]
    planned = stages.run("course", [tagged, lexicon, guide, *written], plan)
    start = b"" if afresh else ADAPTERS.read_bytes()
    # A checkpoint belongs to one course and one start.
    (run := folder / f"{stamp_of(planned)}-{zlib.crc32(start):08x}").mkdir(exist_ok=True)
    course = Course.load(planned)
    student = train_detector(model, manifest, tokenizer, course, start, minutes, run, progress)
    write_atomically(ADAPTERS, pack_adapters(student.arrays(), manifest.fingerprint))
    write_atomically(ADAPTERS_CHECKSUM, b"%d\n" % checksum(ADAPTERS))


def build_own_decision(
    benchmark_folder: Path, corpus_folder: Path | None, work: Path, path: Path, progress: Progress
) -> str:
    """For the model in use and the shipped tables. Returns the model's name."""
    model, tables_digest = LanguageModel(), verify_tables(names.TABLES)
    runs = Runs(benchmark.all_text(benchmark_folder))
    paths = corpus.genres(corpus_folder) if corpus_folder and model.detector else {}
    held_out = {genre: corpus.split_genre(file, runs)[1] for genre, file in paths.items()}
    work.mkdir(parents=True, exist_ok=True)
    with closing(Memo(work / _MEMO)) as memo:
        remember_states(model, memo)
        network = fit_decision(model, names.TABLES, benchmark_folder, held_out, memo, progress)
    network.arrays["tables"] = np.array(tables_digest)
    path.parent.mkdir(parents=True, exist_ok=True)
    network.save(path)
    return model.name


def _require_known(redo: Collection[str], stages: Collection[str]) -> None:
    if unknown := set(redo) - set(stages):
        raise KakiwakeError(f"No stage is called {min(unknown)}. There are: {', '.join(stages)}.")


def _first_stages(inputs: Inputs, stages: Stages) -> tuple[Path, Path, Path]:
    def tag(to: Path) -> None:
        corpus.tag_corpus(inputs.corpus, Runs(benchmark.all_text(inputs.benchmark)), to)

    def list_words(to: Path) -> None:
        words = read_ime_words(inputs.ime_words)
        build_lexicon(corpus.read_tagged(tagged), words, to / names.LEXICON)

    tagged = stages.run("tagged", [*inputs.corpus_files(), *benchmark.files(inputs.benchmark)], tag)
    lexicon = stages.run("lexicon", [tagged, inputs.ime_words, *_guide_files()], list_words)
    return tagged, lexicon, stages.run("guide", _guide_files(), build_guide_pairs)


def _guide_files() -> list[Path]:
    return sorted(GUIDE_FOLDER.glob("*.txt"))


def _dictionary_files() -> list[Path]:
    return [*_guide_files(), *sorted(CORE_FOLDER.glob("*.txt")), jmdict.TABLE]


def _write_manifest(staged: Path, model: LanguageModel, inputs: Inputs) -> None:
    networks = (names.SCREEN, names.DECISION, names.PLAIN_DECISION)
    manifest = {
        "version": names.MANIFEST_VERSION,
        "model": {
            "name": model.name,
            "revision": DEFAULT_REVISION if model.name == DEFAULT_MODEL else None,
            "fingerprint": model.manifest.fingerprint,
        },
        "tables": {one.name: digest(one) for one in files_of(staged) if one.name != ADAPTERS.name},
        "lists": {path.name: digest(path) for path in _LISTS},
        "inputs": {f"{path.parent.name}/{path.name}": digest(path) for path in inputs.all_files()},
        "features": {name: Network.load(staged / name).features for name in networks},
    }
    text = json.dumps(manifest, ensure_ascii=False, indent=1)
    (staged / names.MANIFEST).write_text(text + "\n", encoding="utf-8")


def _swap_in(staged: Path, target: Path) -> None:
    """Copied first, since the cache may be on another disk and only a rename is instant."""
    new, old = target.with_suffix(".new"), target.with_suffix(".old")
    for leftover in (new, old):
        shutil.rmtree(leftover, ignore_errors=True)
    shutil.copytree(staged, new)
    if target.exists():
        target.rename(old)
    new.rename(target)
    shutil.rmtree(old, ignore_errors=True)
