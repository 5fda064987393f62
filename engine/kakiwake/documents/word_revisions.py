"""Proposals for a Word document, as tracked changes and comments."""

import copy
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import count
from typing import NamedTuple

from kakiwake.documents.word_file import WordDocument
from kakiwake.documents.word_layout import note_key
from kakiwake.documents.word_package import opened
from kakiwake.documents.word_paragraphs import (
    Element,
    Paragraph,
    attribute,
    is_text,
    named_like,
    reread,
    set_text,
)

_TRACKED = ("{*}ins", "{*}moveTo")


class Proposal(NamedTuple):
    """For part of a line of the document's text. Lines and offsets count from 0."""

    line: int
    start: int
    end: int
    replacement: str
    # Its paragraphs.
    comment: list[str]


def with_proposals(
    document: WordDocument, text: str, proposals: Iterable[Proposal], author: str
) -> bytes:
    """A copy that has `text`, which the proposals are for, once these changes are rejected."""
    data = document.to_bytes(text)
    if not (ordered := sorted(proposals)):
        return data
    with opened(data, document.name) as package:
        found = list(package.paragraphs())
        changed, comments = package.comments()
        body = [paragraph for part, _, paragraph in found if part == found[0][0]]
        # A note or a header that was emptied is no longer among the paragraphs.
        kept = (n for n, line in enumerate(text.split("\n")) if line or n < len(body))
        by_line = dict(zip(kept, found, strict=True))
        roots = {comments, *(root for _, root, _ in found)}
        reviser = _Reviser(author, comments, roots, body)
        # From the last, so that the offsets of the others still hold.
        for proposal in reversed(ordered):
            part, _, paragraph = by_line[proposal.line]
            reviser.propose(paragraph, proposal)
            changed |= {part, found[0][0]}
        return package.repacked(changed)


class _Reviser:
    def __init__(
        self, author: str, comments: Element, roots: set[Element], body: list[Paragraph]
    ) -> None:
        self._comments, self._body = comments, body
        self._signature = {"author": author, "date": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"}
        ids = (attribute(each, "id") for root in roots for each in root.iter("*"))
        used = {int(each) for each in ids if each.isdecimal()}
        self._ids = (str(number) for number in count() if number not in used)
        self._references = {note_key(ref): ref for each in body for _, ref in each.references}
        self._first_comment = len(comments)

    def propose(self, paragraph: Paragraph, proposal: Proposal) -> None:
        for twin in paragraph.copies:
            self._change(twin.element, proposal)
        marked = self._change(paragraph.element, proposal)
        first, last = self._anchor(paragraph.element) or marked
        self._comment(_outside_revisions(first), _outside_revisions(last), proposal.comment)

    def _change(self, paragraph: Element, proposal: Proposal) -> tuple[Element, Element]:
        """Gives the first and the last element of the marked text."""
        spans = list(_spans(reread(paragraph), proposal.start, proposal.end))
        if not all(_can_be_tracked(text) for text, _, _ in spans):
            return _outer_run(spans[0][0], paragraph), _outer_run(spans[-1][0], paragraph)
        runs = [self._isolate(*span) for span in reversed(spans)][::-1]
        new = named_like(paragraph, "r")
        new.extend(copy.deepcopy(each) for each in runs[0].iterchildren("{*}rPr"))
        for change in new.findall("{*}rPr/{*}rPrChange"):
            _parent(change).remove(change)
        new.append(set_text(named_like(new, "t"), proposal.replacement))
        deletions = [self._delete(run) for run in runs]
        last = deletions[-1]
        # An insertion cannot stand in another, so the earlier one is cut in two.
        while (parent := _parent(last)) is next(last.iterancestors(*_TRACKED), None):
            self._cut(parent, parent.index(last) + 1)
            last = parent
        last.addnext(insertion := self._revision(paragraph, "ins"))
        insertion.append(new)
        return deletions[0], insertion

    def _isolate(self, text: Element, start: int, end: int) -> Element:
        """Gives a run that holds just that part of the text."""
        whole, run = text.text or "", _parent(text)
        if whole[end:]:
            text.addnext(set_text(named_like(text, "t"), whole[end:]))
        if whole[:start]:
            text.addprevious(set_text(named_like(text, "t"), whole[:start]))
        set_text(text, whole[start:end])
        self._cut(run, run.index(text) + 1)
        if any(not each.tag.endswith("}rPr") for each in text.itersiblings("*", preceding=True)):
            self._cut(run, run.index(text))
        return _parent(text)

    def _cut(self, holder: Element, index: int) -> None:
        """Move its children from there on into another like it."""
        if rest := list(holder)[index:]:
            holder.addnext(second := holder.makeelement(holder.tag))
            second.attrib.update(holder.attrib)
            second.extend(copy.deepcopy(each) for each in holder.iterchildren("{*}rPr"))
            for each in (second, *second.iter("{*}rPrChange")):
                for name in [str(name) for name in each.attrib if str(name).endswith("}id")]:
                    each.set(name, next(self._ids))
            second.extend(rest)

    def _delete(self, run: Element) -> Element:
        run.addprevious(deletion := self._revision(run, "del"))
        deletion.append(run)
        for text in run.iterchildren("{*}t"):
            text.tag = text.tag.removesuffix("t") + "delText"
        return deletion

    def _revision(self, beside: Element, name: str) -> Element:
        return named_like(beside, name, id=next(self._ids), **self._signature)

    def _anchor(self, paragraph: Element) -> tuple[Element, Element] | None:
        """Where the comment goes for a paragraph outside the main text, which can have none."""
        if (margin := next(paragraph.iterancestors("{*}hdr", "{*}ftr"), None)) is not None:
            return self._start_of_body(margin)
        if (note := next(paragraph.iterancestors("{*}footnote", "{*}endnote"), None)) is not None:
            if (reference := self._references.get(note_key(note))) is None:
                return self._start_of_body(note)
            paragraph = reference
        runs = list(paragraph.iterancestors("{*}r"))
        return (runs[-1], runs[-1]) if runs else None

    def _start_of_body(self, like: Element) -> tuple[Element, Element]:
        first = self._body[0].element
        first.insert(int(first.find("{*}pPr") is not None), run := named_like(like, "r"))
        return run, run

    def _comment(self, first: Element, last: Element, lines: list[str]) -> None:
        comment = self._revision(first, "comment")
        self._comments.insert(self._first_comment, comment)
        for line in lines:
            comment.append(paragraph := named_like(comment, "p"))
            paragraph.append(run := named_like(comment, "r"))
            run.append(set_text(named_like(comment, "t"), line))
        number = attribute(comment, "id")
        first.addprevious(named_like(first, "commentRangeStart", id=number))
        last.addnext(end := named_like(last, "commentRangeEnd", id=number))
        end.addnext(run := named_like(last, "r"))
        run.append(named_like(last, "commentReference", id=number))


def _spans(paragraph: Paragraph, start: int, end: int) -> Iterator[tuple[Element, int, int]]:
    for piece in paragraph.pieces:
        if start < len(piece.text) and end > 0:
            yield piece.element, max(start, 0), min(end, len(piece.text))
        start, end = start - len(piece.text), end - len(piece.text)


def _can_be_tracked(text: Element) -> bool:
    """Not in ruby, nor in a content control that Word refills from its store on opening."""
    controls = text.iterancestors("{*}sdt")
    return (
        is_text(text)
        and _parent(text).tag.endswith("}r")
        and next(text.iterancestors("{*}ruby"), None) is None
        and all(control.find("{*}sdtPr/{*}dataBinding") is None for control in controls)
    )


def _outer_run(text: Element, paragraph: Element) -> Element:
    """The paragraph's own child that holds the text."""
    return next(each for each in (text, *text.iterancestors()) if each.getparent() is paragraph)


def _outside_revisions(element: Element) -> Element:
    """So that rejecting someone else's insertion leaves the comment whole."""
    return [element, *element.iterancestors(*_TRACKED)][-1]


def _parent(element: Element) -> Element:
    parent = element.getparent()
    assert parent is not None
    return parent
