"""LaTeX's prose. Nothing is expanded, and a blank line closes whatever was left open."""

import re
from typing import NamedTuple

from kakiwake.documents.japanese import HIRAGANA, has_japanese
from kakiwake.documents.markup.flow import Flow
from kakiwake.documents.markup.latex_commands import (
    ASIDE,
    BREAK,
    COMMANDS,
    HIDDEN,
    IMPORTS,
    INCLUDES,
    MATHS,
    VERBATIM,
    Command,
)
from kakiwake.documents.markup.pieces import Comment, Include, Piece, Unchecked, unclosed
from kakiwake.documents.passage import PLACEHOLDER
from kakiwake.messages import Message

_WRAP = r"\n(?![ \t\r]*\n)"
# Maths holds no bare hiragana, so a stray dollar cannot turn the prose after it into maths.
_IN_MATHS = rf"[^$\\\n%。．{HIRAGANA}]|\\(?:text\w*|mbox|mathrm)\{{[^{{}}\n]*\}}|\\[^()\n]|{_WRAP}"
_TOKEN = re.compile(
    rf"""(?P<text> [^\\{{}}\]$%&~\n]+ ) | (?P<line_end> \n ) | (?P<comment> %[^\n]* )
      | (?P<display> \\\[ | \$\$ )
      | (?P<maths> \$(?:{_IN_MATHS})++\$ | \\\((?:{_IN_MATHS})*+\\\) )
      | (?P<code> \\(?:verb\*?|lstinline(?:\[[^\[\]\n]*\])?|mintinline\{{\w+\}})
                  (?: \{{[^\n}}]{{0,300}}\}} | (?P<mark>[^\sa-zA-Z{{]) [^\n]{{0,300}}? (?P=mark) ) )
      | (?P<false> \\if(?:false|[ ]?0(?!0)) )
      | \\(?P<edge>begin|end) [ ]* \{{(?P<environment>[^{{}}\\\n]+)\}}
      | \\(?P<name>[a-zA-Z@]+) \*? [ \t]*
      | (?P<row> \\\\\*? | & )
      | \\(?P<escaped>[^\n]) | (?P<sign> . )""",
    re.VERBOSE,
)
_BLANK_LINE = re.compile(r"[ \t\r]*(?:\n|\Z)")
_GROUPED = rf"[^{{}}\n]|{_WRAP}"
_ARGUMENT = re.compile(
    rf"\{{(?:{_GROUPED}|\{{(?:{_GROUPED}|\{{(?:{_GROUPED})*+\}})*+\}})*+\}}|\\[a-zA-Z@]+"
)
_NEXT_ARGUMENT = re.compile(r"[ \t]*(?=[{\[\\])")
_OPTION = re.compile(r"\[[^\[\]\n]*\]")
# Arguments in ASCII alone, such as a colour or a table's columns.
_SETTINGS = re.compile(r"(?:\{(?:[ -z|~]|\{[ -z|~]*+\})*+\}|\[[ -Z\\^-~]*+\])++")
_FIELD = re.compile(r"\{[^\n]{0,300}\}[ \t\r]*(?:%.*)?\n[ \t]*\\")
_CAPTION = re.compile(r"caption\s*=\s*\{?([^{},\]\n]+)")
_CONDITION = re.compile(r"%[^\n]*|\\(?:(if(?!thenelse|f\b)[a-zA-Z@]*)|(fi|else)(?![a-zA-Z@]) *|.)")
_SILENT_IN_MATHS = re.compile(r"(?<!\\)%[^\n]*|\\label\{[^{}]*\}")
# TeX's own \input needs no braces. Bare Japanese after it is more likely prose than a name.
_PATH = re.compile(r"\{([^{}\\#\n]+)\}|([-./0-9A-Z_a-z]+)")
_FOLDER_AND_PATH = re.compile(r"\*?\{([^{}\\#\n]+)\}\{([^{}\\#\n]+)\}")


class _Group(NamedTuple):
    closer: str
    aside: bool = False
    # The arguments that its command has still to take. None for a command that is not known.
    rest: str | None = ""


def scan_latex(text: str, start: int, end: int) -> list[Piece]:
    return _Scanner(text, start, end).pieces()


class _Scanner:
    def __init__(self, text: str, start: int, end: int) -> None:
        self.text, self.at, self.end = text, start, end
        self.flow = Flow(text)
        self.groups: list[_Group] = []

    def pieces(self) -> list[Piece]:
        while token := _TOKEN.match(self.text, self.at, self.end):
            self.at = token.end()
            self._take(token)
        return self.flow.finished()

    def _take(self, token: re.Match[str]) -> None:
        flow, start = self.flow, token.start()
        match token.lastgroup:
            case "text":
                flow.keep(start, self.at)
            case "line_end":
                self._line_end(start)
            case "comment":
                flow.pieces.append(Comment(start, self.at))
            case "display":
                self._display("$$" if token[0] == "$$" else "\\]")
            case "maths":
                self._maths(start, self.at)
            case "code":
                flow.hide(start, self.at)
                flow.put(PLACEHOLDER)
            case "false":
                self._false(token)
            case "environment":
                self._environment(token)
            case "name":
                self._command(token)
            case "row":
                flow.cut()
                self._arguments("")
            # pLaTeX lets a command's name be Japanese, and nothing shows where such a name ends.
            case "escaped" if token["escaped"] in "%&#$_{}" or not token["escaped"].isascii():
                flow.keep(start + 1, self.at)
            case "sign":
                self._sign(token[0], start)

    def _skip(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.at, self.end):
            self.flow.hide(*match.span())
            self.at = match.end()
        return match

    def _line_end(self, offset: int) -> None:
        if _BLANK_LINE.match(self.text, self.at, self.end):
            while self.groups:
                if self.groups.pop().aside:
                    self.flow.close_aside()
            self.flow.cut()
        self.flow.line_end(offset, settled=not self.groups)

    def _sign(self, sign: str, start: int) -> None:
        if sign == "{":
            self.groups.append(_Group("}"))
        elif self.groups and sign == self.groups[-1].closer:
            group = self.groups.pop()
            if group.aside:
                self.flow.close_aside()
            if group.rest is None:
                self._later_argument()
            elif group.rest:
                self._arguments(group.rest)
        elif sign == "]":
            self.flow.keep(start, self.at)

    def _open(self, closer: str, *, aside: bool, rest: str | None) -> None:
        self.at += 1
        self.groups.append(_Group(closer, aside, rest))
        if aside:
            self.flow.open_aside()

    def _command(self, token: re.Match[str]) -> None:
        name = token["name"]
        if name in INCLUDES and (path := self._skip(_PATH)):
            self._include(token.start(), (path[1] or path[2]).strip())
        elif name in IMPORTS and (path := self._skip(_FOLDER_AND_PATH)):
            self._include(token.start(), f"{path[1].strip().rstrip('/')}/{path[2].strip()}")
        elif command := COMMANDS.get(name):
            self._known_command(command)
        else:
            self._unknown_command()

    def _include(self, start: int, file: str) -> None:
        file += "" if file.endswith((".tex", ".ltx", ".txt")) else ".tex"
        self.flow.pieces.append(Include(start, self.at, file))
        self.flow.cut()

    def _known_command(self, command: Command) -> None:
        if command.reads_as == BREAK:
            self.flow.cut()
        else:
            self.flow.put(command.reads_as)
        if command.arguments or command.reads_as == BREAK:
            self._arguments(command.arguments)

    def _arguments(self, kinds: str) -> None:
        """Read on to the first argument that may hold prose. Closing it comes back here."""
        while True:
            if kinds:
                self._skip(_NEXT_ARGUMENT)
            following = self.text[self.at : self.at + 1]
            if following == "[":
                option = _OPTION.match(self.text, self.at, self.end)
                if not option or has_japanese(option[0]):
                    self._open("]", aside=True, rest=kinds)
                    return
                self.at = option.end()
            elif kinds.startswith(HIDDEN) and self._skip(_ARGUMENT):
                kinds = kinds[1:]
            else:
                if kinds and following == "{":
                    self._open("}", aside=kinds[0] == ASIDE, rest=kinds[1:])
                return

    def _unknown_command(self) -> None:
        """Its first argument with Japanese is taken for part of the sentence."""
        self._skip(_SETTINGS)
        if self.text.startswith("{", self.at):
            # A class's fields, such as a title and an author, stand a line each.
            is_field = not self.flow.is_in_sentence() and _FIELD.match(self.text, self.at, self.end)
            self._open("}", aside=bool(is_field), rest=None)
        else:
            self.flow.put(PLACEHOLDER)

    def _later_argument(self) -> None:
        if self.text.startswith("{", self.at):
            self._open("}", aside=True, rest=None)

    def _environment(self, token: re.Match[str]) -> None:
        name = token["environment"]
        closer = f"\\end{{{name}}}"
        if token["edge"] == "begin" and MATHS.fullmatch(name):
            self._display(closer)
            return
        self.flow.cut()
        if token[0] == "\\end{document}":
            cause = Message("The text after {ending} was not checked.", ending=token[0])
            self.flow.pieces.append(Unchecked(token.start(), self.end, cause))
            self.at = self.end
        elif token["edge"] == "begin" and VERBATIM.fullmatch(name):
            self._verbatim(token, closer)
        elif token["edge"] == "begin":
            self._skip(_SETTINGS)
            # A theorem's or a box's title.
            if closer := {"[": "]", "{": "}"}.get(self.text[self.at : self.at + 1], ""):
                self._open(closer, aside=True, rest=None)

    def _verbatim(self, token: re.Match[str], closer: str) -> None:
        option = _OPTION.match(self.text, self.at, self.end)
        if option and (caption := _CAPTION.search(self.text, *option.span())):
            self.flow.aside(*caption.span(1))
        found = self.text.find(closer, self.at, self.end)
        if found < 0:
            self._unclosed(token)
        else:
            self.at = found + len(closer)
            self.flow.hide(token.start(), self.at)

    def _false(self, token: re.Match[str]) -> None:
        depth = 1
        for condition in _CONDITION.finditer(self.text, self.at, self.end):
            depth += bool(condition[1]) - (condition[2] == "fi")
            if not depth or (depth == 1 and condition[2] == "else"):
                self.at = condition.end()
                self.flow.hide(token.start(), self.at)
                return
        self._unclosed(token)

    def _unclosed(self, token: re.Match[str]) -> None:
        self.flow.pieces.append(unclosed(token.start(), self.end, token[0]))
        self.at = self.end

    def _display(self, closer: str) -> None:
        ending = re.compile(rf"{re.escape(closer)}|(?=\n[ \t\r]*\n)|\Z")
        stop = ending.search(self.text, self.at, self.end)
        assert stop is not None
        self._maths(self.at, stop.start())
        self.at = stop.end()

    def _maths(self, start: int, end: int) -> None:
        self.flow.put(PLACEHOLDER)
        for silent in _SILENT_IN_MATHS.finditer(self.text, start, end):
            self.flow.hide_but_japanese(start, silent.start())
            self.flow.hide(*silent.span())
            start = silent.end()
        self.flow.hide_but_japanese(start, end)
