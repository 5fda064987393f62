"""The methods and the training settings. Cheap to import, for the command line."""

from dataclasses import dataclass
from enum import StrEnum

ALL_LAYERS = -1
# The third from the top did best on JSemCor's tuning words. The paper takes the last.
LAYER = -3
PAPER_LAYER = -1


class Method(StrEnum):
    UNSUPERVISED = "unsupervised"
    POOLED = "pooled"
    FINE_TUNED = "fine-tuned"
    MOST_FREQUENT = "most-frequent"


class RuleName(StrEnum):
    """How votes become links."""

    ALL = "all"  # 全部列挙
    MAJORITY = "majority"  # 多数決
    THRESHOLD = "threshold"


class Features(StrEnum):
    """What the classifier sees of the two target vectors u and v."""

    CONCATENATION = "concatenation"
    # |u - v| and u * v
    COMPARISON = "comparison"


class Optimiser(StrEnum):
    SGD = "sgd"
    ADAM = "adam"


@dataclass(frozen=True)
class Training:
    # The model's top layers that learn. With none, the classifier learns from cached vectors.
    layers: int = 0
    features: Features = Features.COMPARISON
    optimiser: Optimiser = Optimiser.ADAM
    learning_rate: float = 0.001
    epochs: int = 5
    batch_size: int = 32
    sentences_a_sense: int = 2
    # Sentences of each tag that vote; all of them if 0.
    voters_a_tag: int = 0
    seed: int = 0


PAPER = Training(ALL_LAYERS, Features.CONCATENATION, Optimiser.SGD, 0.0001, epochs=30)
