"""The checker's committed tables, and the manifest that holds them together.

`kakiwake fit tables` builds them all, and writes the manifest last.
"""

import hashlib
import json
from pathlib import Path

import kakiwake_resources
from kakiwake.errors import KakiwakeError
from kakiwake.messages import Message

TABLES = kakiwake_resources.FOLDER / "tables"
LEXICON = "lexicon.marisa.z"
CORPUS_COUNTS = "corpus-counts.npz"
PHRASE_COUNTS = "phrase-counts.npz"
TERM_COUNTS = "term-counts.npz"
GUIDE_PAIRS = "guide-pairs.json"
CONTEXT_NET = "context-net.npz"
TOPICS = "topics.npz"
SCREEN = "screen.npz"
DECISION = "decision.npz"
# For a model that has no detector.
PLAIN_DECISION = "plain-decision.npz"
MANIFEST = "manifest.json"
MANIFEST_VERSION = 1
# Beside the tables' folder, and read while checking.
SLIPS, VARIANTS, VARIANT_KANJI = "slips.txt", "variants.txt", "variant-kanji.txt"
IDIOMS = "idioms.txt"
LISTS = (SLIPS, VARIANTS, VARIANT_KANJI, IDIOMS)


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def verify_tables(folder: Path) -> str:
    """Refuses files that were not built together. Returns a digest that stands for them all."""
    path = folder / MANIFEST
    try:
        manifest = json.loads(path.read_bytes())
        if manifest["version"] == MANIFEST_VERSION:
            files = {folder / name: own for name, own in manifest["tables"].items()}
            files |= {kakiwake_resources.FOLDER / name: manifest["lists"][name] for name in LISTS}
            for path, expected in files.items():
                if digest(path) != expected:
                    break
            else:
                return hashlib.sha256("".join(files.values()).encode()).hexdigest()[:16]
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        pass
    raise KakiwakeError(
        Message(
            "{path} is damaged, or is not the file that the checker was fitted with. Install "
            "Kakiwake again or, after a change of your own, run `kakiwake fit tables`.",
            path=path,
        )
    )
