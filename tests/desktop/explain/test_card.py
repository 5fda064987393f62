from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QRect, Qt

from kakiwake.check.finding import Finding
from kakiwake.dictionary.dictionary import Dictionary
from kakiwake.dictionary.install.build import build_dictionary
from kakiwake_desktop.explain.card import HoverCard

SENTENCE = "責任を追求する。"
FINDING = Finding(3, 5, "追求", ("追及", "追究", "椎弓"), 0.9, True)
ANCHOR = QRect(100, 100, 40, 20)


@pytest.fixture
def card(qtbot):
    card = HoverCard()
    qtbot.addWidget(card)
    return card


def show(card, sentence, finding, anchor):
    others = finding.suggestions[: card.columns(anchor) - 1]
    # Any use of this "model" would raise.
    compared = Dictionary(model=object()).compare(sentence, finding.start, finding.end, others)
    card.present(card.mark_sheet(finding, compared, anchor))


def test_the_words_stand_side_by_side(card):
    build_dictionary(Path(__file__).parents[2] / "dictionary" / "sources")
    show(card, SENTENCE, FINDING, ANCHOR)
    text = card.text()
    assert card.isVisible()
    assert text.index("追求") < text.index("Suggestion") < text.index("追及")
    for entry in map(Dictionary().lookup, ("追求", "追及")):
        sense = entry.senses[0]
        for part in (entry.reading, sense.definition, sense.examples[0].text[:-1], entry.tip):
            assert part in text
    assert "model-written" in text and Dictionary().lookup("追及").gloss[:20] in text
    assert card.accessibleDescription() == text


def test_it_never_takes_the_focus(card):
    assert card.windowFlags() & Qt.WindowType.WindowDoesNotAcceptFocus
    assert card.testAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)


@pytest.mark.parametrize("corner", ["topLeft", "topRight", "bottomLeft", "bottomRight"])
def test_it_stays_on_the_screen_and_off_the_word(card, corner):
    screen = card.screen().availableGeometry()
    anchor = QRect(ANCHOR)
    getattr(anchor, f"move{corner[0].upper()}{corner[1:]}")(getattr(screen, corner)())
    show(card, SENTENCE, FINDING, anchor)
    assert screen.contains(card.geometry())
    assert not card.geometry().intersects(anchor)


def test_the_manuscript_stays_text(card):
    show(card, "<b>語</b>", Finding(0, 8, "<b>語</b>", ("&amp;語",), 0.5, False), ANCHOR)
    assert "<b>語" in card.text()
    assert "&amp;語" in card.text()
    assert "Not in the dictionaries." in card.text()


def test_making_a_sheet_leaves_the_card_as_it_is(card):
    card.word_sheet(Dictionary().lookup("学校"), ANCHOR)
    assert card.isHidden()
    show(card, SENTENCE, FINDING, ANCHOR)
    before = card.geometry(), card.grab().toImage()
    card.word_sheet(Dictionary().lookup("留学生"), ANCHOR.translated(50, 50))
    assert (card.geometry(), card.grab().toImage()) == before


def test_a_link_is_followed(card, qtbot):
    card.present(card.word_sheet(Dictionary().lookup("学校"), ANCHOR))
    link_at = card.sheet.document.documentLayout().anchorAt
    points = (QPoint(30, y) for y in range(card.height()))
    point = next(each for each in points if link_at(each) == "more:")
    with qtbot.waitSignal(card.followed) as followed:
        qtbot.mouseClick(card.childAt(point), Qt.MouseButton.LeftButton, pos=point)
    assert followed.args == ["more", ""]
