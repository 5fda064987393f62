"""Where the checker's committed tables are. `kakiwake fit tables` builds them."""

import kakiwake_resources

TABLES = kakiwake_resources.FOLDER / "tables"
LEXICON = "lexicon.marisa.z"
CORPUS_COUNTS = "corpus-counts.npz"
GUIDE_COUNTS = "guide-counts.npz"
GUIDE_PAIRS = "guide-pairs.json"
CONTEXT_NET = "context-net.npz"
SCREEN = "screen.npz"
DECISION = "decision.npz"
