"""A chance as odds, in which evidence adds or multiplies, and back."""


def odds_of(chance: float) -> float:
    return chance / max(1 - chance, 1e-6)


def chance_of(odds: float) -> float:
    return odds / (1 + odds)
