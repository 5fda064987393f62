"""The one path from a document to its findings.

text -> sentences -> suspicions, cached by sentence -> the pass over the whole -> the work's words
and the user's ignores
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from kakiwake.check.agenda import Agenda, Batch, Sight
from kakiwake.check.finding import Finding, Sensitivity
from kakiwake.check.ignores import DocumentKey, Ignores
from kakiwake.check.lines import Line, Said, Splice, Suspects, Verdicts, splice
from kakiwake.check.outline import Outline, outline
from kakiwake.check.own_words import OwnWords
from kakiwake.check.sentence import Sentence
from kakiwake.check.sentence_cache import SentenceCache
from kakiwake.check.usage import Usage
from kakiwake.check.verdicts import examine, reach_verdicts
from kakiwake.documents.japanese import has_japanese
from kakiwake.documents.markup.pieces import Include
from kakiwake.documents.prose import Markup, Stretch, Unchecked, notices
from kakiwake.messages import Message
from kakiwake.progress import Progress, no_progress

_CHECKING = Message("Checking")
# A few hundredths of a second, in which the parse keeps Python's lock from an editor's keys.
_CHARACTERS_AN_OUTLINE = 20_000

# The slow part, which any thread may run. It changes nothing, so it may also be dropped. It returns
# the quick part, which takes the result into the document, on the document's own thread.
Job = Callable[[], Callable[[], None]]


class CheckedDocument:
    """Holds a document, takes its edits and gives its findings.

    `finish` does all the work at once. A front end that must stay responsive runs `next_job`'s
    jobs instead, one at a time, and may edit meanwhile. Both end with the same findings.
    """

    def __init__(
        self, text: str, markup: Markup = Markup.PLAIN, usage: Usage | None = None
    ) -> None:
        """Documents that share a `usage`, as a work's chapters do, are evidence for each other."""
        self.lines = [Line(line) for line in text.split("\n")]
        self.markup = Markup(markup)
        # These go up with each change of the text, and of any line's findings.
        self.revision = self.findings_revision = 0
        self._usage = usage or Usage()
        self._agenda = Agenda(self.lines)
        self._cache: SentenceCache | None = None
        self._sensitivity: Sensitivity = "normal"
        self._own_words = OwnWords()
        self._ignores: Ignores | None = None
        self._key: DocumentKey = ""
        self._outlined = False
        self._unchecked: list[Unchecked] | None = None
        # Goes up with each change that the pass over the whole must see before it shows.
        self._news = 0
        self._news_reviewed = self._usage_reviewed = 0

    def check_with(self, cache: SentenceCache, sensitivity: Sensitivity) -> None:
        if cache is not self._cache:
            for line in self.lines:
                line.forget_check()
        if (cache, sensitivity) != (self._cache, self._sensitivity):
            self._cache, self._sensitivity = cache, sensitivity
            self._news += 1

    def ignore_with(self, ignores: Ignores, key: DocumentKey) -> None:
        """Call it again when the list, or the name that the document has in it, has changed."""
        self._ignores, self._key = ignores, key
        self._show_again()

    def follow(self, own_words: OwnWords) -> None:
        """`Work.join` calls this. Only the lines that a preference may touch are checked again."""
        old, self._own_words = self._own_words, own_words
        self._show_again()
        if old.preferences != own_words.preferences:
            for line in [line for line in self.lines if line.checked or line.partly]:
                texts = (sentence.prose.text for sentence in line.sentences)
                if any(old.may_mark(text) or own_words.may_mark(text) for text in texts):
                    line.forget_check()

    def share(self, usage: Usage) -> None:
        """`Work.join` calls this. It takes its sentences out of the usage that it had."""
        prose = [text for line in self.lines for text in line.own_prose()]
        self._usage.change(removed=prose)
        self._usage = usage
        usage.change(added=prose)
        self._news += 1

    def set_markup(self, markup: Markup) -> None:
        if Markup(markup) is not self.markup:
            self.markup = Markup(markup)
            for line in self.lines:
                line.outlined = line.opens_stretch = False
            self._note_change()

    def edit(self, first: int, stop: int, texts: Sequence[str]) -> Splice | None:
        """Put lines of text in place of lines[first:stop]. It costs only the lines that differ."""
        if done := splice(self.lines, first, stop, texts):
            self._usage.change(removed=[text for line in done.old for text in line.own_prose()])
            self._agenda.note(done)
            self._note_change()
        return done

    def text(self) -> str:
        return "\n".join([line.text for line in self.lines])

    def findings(self) -> list[Finding]:
        """Those so far, in order, with offsets in the whole text."""
        found = []
        start = 0
        for line in self.lines:
            found += [replace(f, start=start + f.start, end=start + f.end) for f in line.findings]
            start += len(line.text) + 1
        return found

    def unchecked(self) -> list[Unchecked] | None:
        """What may be prose and is not checked, as `prose.notices` gives it. None until known.

        An empty list of findings means "no errors" only if this is empty too.
        """
        if self._outlined and self._unchecked is None:
            prose = (sentence.prose for line in self.lines for sentence in line.sentences)
            japanese = (each for each in prose if has_japanese(each.text))
            found = [piece for piece in self._not_checked() if isinstance(piece, Unchecked)]
            # Of the passages, `notices` asks only whether one is Japanese.
            self._unchecked = notices([Stretch(0, 0, list(islice(japanese, 1)), found, [])])
        return self._unchecked

    def includes(self) -> list[Include]:
        """Other files whose text belongs in this one. They are not checked with it."""
        return [piece for piece in self._not_checked() if isinstance(piece, Include)]

    def share_checked(self) -> float:
        """Exactly 1 only when the findings are final."""
        left = sum([len(line.text) + 1 for line in self.lines if not line.checked])
        share = 1 - left / sum([len(line.text) + 1 for line in self.lines]) if left else 1.0
        return share if self._outlined and not self._review_is_due() else min(share, 0.999)

    def sentence_at(self, number: int, column: int) -> tuple[Sentence, int] | None:
        """The sentence around a place, and the place's offset in its prose."""
        line = self.lines[number]
        alone = None if line.outlined else outline([Line(line.text)], self.markup)
        for sentence in alone.sentences[0] if alone else line.sentences:
            if (offset := sentence.offset_in_prose(column)) is not None:
                return sentence, offset
        return None

    def read_through(self) -> None:
        """Find all its sentences, without the model. They then count as evidence in its work."""
        while not self._outlined:
            self._outline_job(None)()()

    def finish(self, progress: Progress = no_progress) -> list[Finding]:
        """Check whatever is left, and give the final findings. `check_with` comes first."""
        assert self._cache is not None
        self.read_through()
        lines = [line for line in self.lines if not line.checked]
        texts = list(dict.fromkeys(s.prose.text for line in lines for s in line.sentences))
        done, total = 0, sum(map(len, texts))
        said = {}
        for text, suspicions in zip(texts, self._cache.stream(texts), strict=True):
            said[text] = examine(text, suspicions, self._own_words)
            done += len(text)
            progress(_CHECKING, done, total)
        self._take_suspicions(self._cache, self._own_words, lines, said)
        self._review_job(self._cache)()()
        return self.findings()

    def next_job(self, characters: int, sight: Sight) -> Job | None:
        """Edited lines first, then those in sight, then the rest, about `characters` at a time."""
        if (cache := self._cache) is None:
            return None
        if self._news != self._news_reviewed:
            return self._review_job(cache)
        if batch := self._agenda.edited_batch(characters, cache):
            return self._suspect_job(cache, batch)
        if not self._outlined:
            return self._outline_job(_CHARACTERS_AN_OUTLINE)
        if self._review_is_due():
            return self._review_job(cache)
        if batch := self._agenda.other_batch(characters, cache, sight):
            return self._suspect_job(cache, batch)
        return None

    def _not_checked(self) -> Iterator[Unchecked | Include]:
        at = 0
        for line in self.lines:
            for piece in line.unchecked:
                yield piece._replace(start=at + piece.start, end=at + piece.end)
            at += len(line.text) + 1

    def _note_change(self) -> None:
        self.revision += 1
        self._outlined, self._unchecked = False, None

    def _review_is_due(self) -> bool:
        return (self._news, self._usage.revision) != (self._news_reviewed, self._usage_reviewed)

    def _outline_job(self, characters: int | None) -> Job:
        revision, markup, lines = self.revision, self.markup, self.lines[:]
        return lambda: partial(self._take_outline, revision, outline(lines, markup, characters))

    def _take_outline(self, revision: int, found: Outline) -> None:
        if revision != self.revision:
            return
        removed, added = [], []
        for number, sentences in enumerate(found.sentences, found.first):
            line = self.lines[number]
            line.outlined, line.opens_stretch = True, number in found.opening_stretches
            line.unchecked = tuple(found.unchecked.get(number, ()))
            if sentences != line.sentences:
                removed += line.own_prose()
                line.sentences = sentences
                added += line.own_prose()
                line.forget_check()
            if not sentences:
                line.checked = True
                self._show(line, ())
        if not found.rejoins:
            self.lines[found.first + len(found.sentences)].outlined = False
        self._usage.change(removed=removed, added=added)
        self._outlined = all(line.outlined for line in self.lines)

    def _suspect_job(self, cache: SentenceCache, batch: Batch) -> Job:
        own_words = self._own_words

        def suspect() -> Callable[[], None]:
            suspected = zip(batch.sentences, cache.suspect(batch.sentences), strict=True)
            said = {text: examine(text, suspicions, own_words) for text, suspicions in suspected}
            return partial(self._take_suspicions, cache, own_words, batch.lines, said)

        return suspect

    def _take_suspicions(
        self, cache: SentenceCache, own_words: OwnWords, lines: list[Line], said: Mapping[str, Said]
    ) -> None:
        if cache is self._cache and own_words is self._own_words:
            for line in lines:
                line.take_suspicions(said)
                if line.suspects:
                    self._news += 1
                else:
                    self._show(line, ())

    def _review_job(self, cache: SentenceCache) -> Job:
        news, usage, sensitivity = self._news, self._usage.revision, self._sensitivity
        lines = [line for line in self.lines if line.suspects]
        suspects: list[Suspects] = [line.suspects for line in lines]

        def take(verdicts: list[Verdicts]) -> None:
            self._news_reviewed, self._usage_reviewed = news, usage
            for line, reviewed, found in zip(lines, suspects, verdicts, strict=True):
                if line.suspects is reviewed and found != line.verdicts:
                    self._show(line, found)

        judge, evidence = cache.judge, self._usage
        return lambda: partial(take, reach_verdicts(judge, suspects, evidence, sensitivity))

    def _show_again(self) -> None:
        for line in [line for line in self.lines if line.verdicts or line.findings]:
            self._show(line, line.verdicts)

    def _show(self, line: Line, verdicts: Verdicts | None) -> None:
        """The last step: from the prose to the line, past own words and ignores."""
        line.verdicts, found = verdicts, list(line.findings)
        if verdicts is not None:
            kept = [(s, f) for s, f in verdicts if not self._own_words.spares(s.prose.text, f)]
            found = [each for sentence, f in kept for each in sentence.on_line(f, line.text)]
            found.sort(key=lambda finding: finding.start)
        if found and self._ignores:
            found = self._ignores.filter(found, line.text, self._key)
        if tuple(found) != line.findings:
            line.findings = tuple(found)
            self.findings_revision += 1
