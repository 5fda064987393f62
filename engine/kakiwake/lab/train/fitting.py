"""The order in which the committed tables are built."""

from pathlib import Path

from kakiwake.check.homophones.tables import CONTEXT_NET, CORPUS_COUNTS, DECISION, LEXICON
from kakiwake.lab.data.corpus import TaggedCorpus, tag_corpus
from kakiwake.lab.train.context_training import train_context_net
from kakiwake.lab.train.counting import CORPUS_FLOORS, count_corpus
from kakiwake.lab.train.decision_fitting import fit_decision
from kakiwake.lab.train.guide_tables import build_guide_tables
from kakiwake.lab.train.lexicon import build_lexicon
from kakiwake.lab.train.screen_fitting import fit_screen
from kakiwake.model.language_model import LanguageModel
from kakiwake.progress import Progress

_EPOCHS = 4


def build_tables(
    corpus: Path, benchmark: Path, tables: Path, progress: Progress, *, recount: bool
) -> None:
    """Without `recount`, the two tables that depend on the corpus alone are kept."""
    model = LanguageModel("cpu")
    _build_from_words(tag_corpus(corpus, progress), tables, progress, recount=recount)
    build_guide_tables(tables)
    fit_screen(corpus, tables, progress)
    fit_decision(model, tables, benchmark, corpus, progress).save(tables / DECISION)


def _build_from_words(
    corpus: TaggedCorpus, tables: Path, progress: Progress, *, recount: bool
) -> None:
    progress("Counting", 0, 0)
    build_lexicon(corpus, tables / LEXICON)
    if recount:
        count_corpus(corpus, tables / CORPUS_COUNTS, CORPUS_FLOORS)
        train_context_net(corpus, tables / CONTEXT_NET, _EPOCHS, progress)
