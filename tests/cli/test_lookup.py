"""`kakiwake lookup` and `kakiwake dictionary`."""

import io
import json
from pathlib import Path

import pytest

from kakiwake.cli.app import main

SOURCES = str(Path(__file__).parents[1] / "dictionary" / "sources")


@pytest.fixture
def run(capsys):
    def run(*arguments):
        return main(list(arguments)), *capsys.readouterr()

    return run


def test_json_has_the_documented_fields(run):
    status, out, _ = run("lookup", "量った", "--format", "json")
    entry = json.loads(out)
    assert status == 0
    assert (entry["word"], entry["lemma"], entry["reading"]) == ("量った", "量る", "はかる")
    assert "測る" in entry["homophones"]
    sense = entry["senses"][0]
    assert (sense["source"], sense["in_context"]) == ("Kakiwake usage guide", False)
    assert sense["definition"]
    assert all("量" in example for example in sense["examples"])
    assert sense["categories"] == []


def test_text_shows_senses_categories_and_credits(run):
    assert run("dictionary", "install", "--sources", SOURCES)[0] == 0
    _, out, _ = run("lookup", "追及")
    for part in (
        "追及【ついきゅう】",
        "問い詰めること。",
        "体 › 活動 › 言語 › 問答 (1.3132)",
        "CC BY-NC-SA",
    ):
        assert part in out


def test_wordnet_is_folded_until_asked_for(run):
    run("dictionary", "install", "--sources", SOURCES)
    assert "機械による" not in run("lookup", "人工知能")[1]
    assert "機械による" in run("lookup", "人工知能", "--unfold")[1]


def test_english_and_a_categorys_number_can_be_looked_up(run):
    run("dictionary", "install", "--sources", SOURCES)
    assert "食べる【たべる】" in run("lookup", "eat")[1]
    assert "質問、追及、詰問" in run("lookup", "1.3132")[1]


@pytest.mark.parametrize(("output", "label"), [("text", "言語 > 問答"), ("json", r"\u203a")])
def test_a_pipe_on_japanese_windows(run, monkeypatch, output, label):
    run("dictionary", "install", "--sources", SOURCES)
    pipe = io.TextIOWrapper(io.BytesIO(), "cp932", write_through=True)
    monkeypatch.setattr("sys.stdout", pipe)
    assert main(["lookup", "追及", "--format", output]) == 0
    assert main(["lookup", "𠮟る", "--format", output]) == 0
    assert label in pipe.buffer.getvalue().decode("cp932")


def test_a_context_marks_one_sense(run, ready_home):
    _, out, _ = run("lookup", "手", "--context", "手が足りない", "--format", "json")
    assert sum(sense["in_context"] for sense in json.loads(out)["senses"]) == 1


def test_without_a_model_the_senses_still_show(run):
    status, out, err = run("lookup", "手", "--context", "手が足りない", "--format", "json")
    assert status == 0
    assert json.loads(out)["senses"]
    assert "without the model" in err


def test_missing_files_fail_an_install_and_are_named(run, tmp_path):
    status, _, err = run("dictionary", "install", "--sources", str(tmp_path), "--no-wlsp")
    assert status == 2
    assert "usage_dict.txt" in err
    assert "bunruidb.txt" not in err


def test_import_list_and_remove(run, tmp_path):
    path = tmp_path / "own.csv"
    path.write_text("# credit: [b]\x1b[2J\nword,definition\n回議,回す\x1b[2J\x9b。\n", "utf-8")
    assert run("dictionary", "import", str(path))[:2] == (0, "Imported 1 sense as “own”.\n")
    listing = run("dictionary", "list")[1]
    as_json = run("lookup", "回議", "--format", "json")[1]
    assert "own\n    [b]" in listing
    assert json.loads(as_json)["senses"][0]["definition"] == "回す\x1b[2J\x9b。"
    assert not {"\x1b", "\x9b"} & set(listing + as_json + run("lookup", "回議")[1])
    assert run("dictionary", "remove", "own")[0] == 0
    assert run("dictionary", "remove", "own")[0] == 2
    assert run("dictionary", "remove", "guide")[0] == 2
