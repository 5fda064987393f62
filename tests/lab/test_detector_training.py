"""The real course and training, on a tiny model, through to the graphs that set-up makes."""

import lzma
import warnings
import zlib
from copy import deepcopy
from dataclasses import replace
from itertools import count, islice
from types import SimpleNamespace

import numpy as np
import pytest
import torch
import transformers

from kakiwake.check.homophones.screen import Sources
from kakiwake.check.homophones.tables import TABLES
from kakiwake.errors import KakiwakeError
from kakiwake.lab.data.benchmark import TEXTBOOK, written_mistakes
from kakiwake.lab.data.corpus import read_sentences, read_tagged, tag_corpus
from kakiwake.lab.data.injection import Injector
from kakiwake.lab.data.overlap import Runs
from kakiwake.lab.train.detector import emphasis, texts, training
from kakiwake.lab.train.detector.lessons import MASKED, MISTYPED, SOUND, Lesson, Teacher
from kakiwake.lab.train.detector.planning import plan_course
from kakiwake.model.export.adapters import pack_adapters, unpack_adapters
from kakiwake.model.export.export import export_model, prune_model
from kakiwake.model.language_model import LanguageModel
from kakiwake.model.store import DEFAULT_MODEL, DEFAULT_REVISION, GLANCE_LAYER
from kakiwake.model.tokenizer import Tokenizer
from kakiwake.model.word_pieces import word_pieces
from kakiwake.progress import no_progress

SPACED = "この API は  Python 3 の仕様に従う。"
STEPS = 20


@pytest.fixture(scope="module")
def tiny_roberta(tmp_path_factory):
    folder = tmp_path_factory.mktemp("roberta")
    tokenizer = transformers.AutoTokenizer.from_pretrained(DEFAULT_MODEL, revision=DEFAULT_REVISION)
    tokenizer.save_pretrained(folder)
    torch.manual_seed(0)
    config = transformers.XLMRobertaConfig(
        vocab_size=len(tokenizer),
        hidden_size=32,
        num_hidden_layers=GLANCE_LAYER + 2,
        num_attention_heads=2,
        intermediate_size=64,
        initializer_range=0.1,
    )
    transformers.XLMRobertaForMaskedLM(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="module")
def school(tiny_roberta, tmp_path_factory):
    """The model, its manifest, its tokenizer and a course."""
    folder, sources = tmp_path_factory.mktemp("school"), Sources(TABLES)
    lines = [SPACED, *(mistake.corrected for mistake in written_mistakes(TEXTBOOK))]
    (folder / "news.txt.xz").write_bytes(lzma.compress("\n".join(lines).encode()))
    tag_corpus(folder, Runs(["。" * 20]), folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(texts, "usual_spellings", lambda: ["危機一髪", "危機"])
        patch.setattr(texts, "load_core", list)
        patch.setattr(texts, "guide_examples", lambda _: [])
        read = texts.read_texts(folder, Runs(["。" * 20]))
    model, manifest = prune_model(tiny_roberta, folder, no_progress)
    tokenizer = Tokenizer(folder, manifest)
    course = plan_course(*read, Injector(sources.lexicon, sources.spellings, seed=0), tokenizer)
    return model, manifest, tokenizer, course


def test_the_course_keeps_spaces_and_adds_long_terms(school):
    course = school[3]
    lines = "".join(course.surfaces[course.words]).split("\n")[1:-1]
    assert (lines[0], lines[-1]) == (SPACED.replace("  ", " "), "危機一髪")
    assert len(lines) == len(course.sentence_chances)


def test_each_question_points_at_the_word_that_it_is_about(school):
    _, manifest, tokenizer, course = school
    for lesson in islice(Teacher(course, tokenizer, manifest, rows=8).lessons(seed=0), 5):
        ids = lesson.ids.ravel()
        assert {SOUND, MISTYPED, MASKED} <= set(lesson.kinds)
        for kind, tokens, options in zip(lesson.kinds, lesson.tokens, lesson.options, strict=True):
            own = tokens[tokens >= 0]
            if kind == MASKED:
                assert list(ids[own]) == [manifest.mask_id]
            elif kind == MISTYPED:
                assert 1 in lesson.wrong[own]
            if kind >= 0:
                assert (options[0] == 0) == (kind == SOUND)
                assert kind == SOUND or options[0] not in options[1:]


def test_a_sentence_is_read_for_its_rare_and_easily_confused_words(tmp_path, monkeypatch):
    # This round is tiny.
    monkeypatch.setattr(emphasis, "_RARE", 25)
    plain = [f"猫が{number}匹いる。" for number in range(200)]
    common = [f"{number}人を紹介する。" for number in range(200)]
    for genre, lines in (("blogs", plain), ("news", ["残高を照会する。", *common, *plain])):
        (tmp_path / f"{genre}.txt.xz").write_bytes(lzma.compress("\n".join(lines).encode()))
    tag_corpus(tmp_path, Runs(["。" * 20]), tmp_path)
    sources, sizes = Sources(TABLES), np.array([*map(len, read_sentences(tmp_path))])
    injector = Injector(sources.lexicon, sources.spellings, seed=0)
    even = np.full(len(sizes), 0.3, np.float32)

    chances = emphasis.emphasised(read_tagged(tmp_path), even, injector, sources.spellings)

    assert 1 >= chances[200] > chances[300] > chances[500] > 0
    for genre in (slice(200), slice(200, None)):
        assert chances[genre] @ sizes[genre] == pytest.approx(0.3 * sizes[genre].sum(), rel=0.01)


def test_a_student_takes_up_what_another_learnt_on_another_course(school):
    model, manifest, tokenizer, course = school
    lessons = Teacher(course, tokenizer, manifest, rows=8).lessons(seed=0)
    samples = [Lesson(*map(torch.as_tensor, one)) for one in islice(lessons, 12)]
    torch.manual_seed(0)
    first = training.Student(deepcopy(model), course, samples[0])
    for parameter in first.parameters():
        parameter.data += parameter.requires_grad * 0.05 * torch.randn_like(parameter)
    first.head.words.weight.data[0] = 0
    # A word that the first never met moves all the others' vectors along.
    keys = np.insert(course.vector_keys, 1, 1)
    other = replace(course, vector_keys=keys, vectors=course.vectors + (course.vectors > 0))
    second = training.Student(deepcopy(model), other, samples[1])
    rounded = unpack_adapters(pack_adapters(first.arrays(), manifest.fingerprint))

    @torch.no_grad()
    def losses(student):
        # On one lesson, rounding alone can move a loss by a percent.
        each = [student(sample) for sample in samples[2:]]
        return {name: sum(float(one[name]) for one in each) for name in each[0]}

    ours = losses(first)
    for arrays, tolerance in ((first.arrays(), 0.001), (rounded, 0.01)):
        second.take_up(arrays)
        assert losses(second) == pytest.approx(ours, rel=tolerance)
    words = [student.head.words.weight.detach() for student in (first, second)]
    assert words[1][2:] == pytest.approx(words[0][1:], abs=0.01)
    assert not words[1][1].any()


@pytest.fixture
def train(school, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "_WARM_UP_STEPS", 1)
    # A step takes a second by this clock, so that every machine trains as far.
    monkeypatch.setattr(training, "time", SimpleNamespace(monotonic=count().__next__))

    def run(steps):
        with torch.compiler.set_stance("force_eager"), warnings.catch_warnings():
            # torch.compile imports a part of torch that warns about itself.
            warnings.filterwarnings("ignore", "`torch.jit.script_method`")
            model, *rest = school
            return training.train_detector(
                deepcopy(model), *rest, b"", steps / 60, tmp_path, no_progress
            )

    return run


def test_training_that_diverges_keeps_its_last_sound_checkpoint(train, tmp_path, monkeypatch):
    train(2)
    sound = (tmp_path / "checkpoint.pt").read_bytes()
    monkeypatch.setitem(training._LOSS_WEIGHTS, "alarm", np.nan)
    with pytest.raises(KakiwakeError, match="diverged"):
        train(4)
    assert (tmp_path / "checkpoint.pt").read_bytes() == sound


def test_the_exported_detector_says_what_the_trained_one_does(
    tiny_roberta, school, train, tmp_path, monkeypatch
):
    _, manifest, tokenizer, course = school
    student = train(STEPS)
    packed = pack_adapters(student.arrays(), manifest.fingerprint)
    (tmp_path / "adapters.npz").write_bytes(packed)
    (tmp_path / "adapters.crc").write_text(str(zlib.crc32(packed)))
    monkeypatch.setattr("kakiwake.model.store.ADAPTERS_CHECKSUM", tmp_path / "adapters.crc")
    for module in ("export", "adapters"):
        monkeypatch.setattr(f"kakiwake.model.export.{module}.ADAPTERS", tmp_path / "adapters.npz")
    (folder := tmp_path / "model").mkdir()
    export_model(tiny_roberta, folder)

    detector, head = LanguageModel("cpu", folder).detector, student.head
    text, words = "健康に感心がある。", ["関心", "異動", "意外"]
    ids = [manifest.start_id, *tokenizer.encode(text).ids, manifest.end_id]
    keys = course.vector_keys[course.vectors].tolist()
    answers = [keys.index(word_pieces(tokenizer, word).key) for word in words]
    (scan,) = detector.read([text])
    with torch.no_grad(), torch.compiler.set_stance("force_eager"):
        layers = student.encoder(torch.tensor([ids]), torch.arange(len(ids))[None])
        glanced, states = (own[1:-1] for own in layers)
        vectors, biases = head.answers(torch.tensor(answers))
        fits = vectors @ head.queries(states[:1])[0] + biases
        glance = head.glances(glanced).logsumexp(0) - np.log(len(ids))
        alarms = head.alarms(states)[:, 0]
    assert np.abs(student.arrays()["layer.3.output.dense:up"]).max() > 0
    # The two encoders round differently, by up to 0.07. Without its adapters one is 1.3 away.
    assert scan.states == pytest.approx(states.numpy(), abs=0.25)
    assert scan.alarms == pytest.approx(alarms.numpy(), abs=0.05)
    assert detector.glances([text])[text] == pytest.approx(float(glance), abs=0.05)
    assert detector.fits(states[:1].numpy(), [words]) == pytest.approx(fits.numpy(), abs=0.1)
