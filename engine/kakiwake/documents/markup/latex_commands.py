"""What LaTeX's common commands do to the sentence that they stand in."""

import re
from typing import NamedTuple

from kakiwake.documents.passage import PLACEHOLDER


class Command(NamedTuple):
    # What the sentence reads in its place. BREAK ends the sentence.
    reads_as: str
    # A letter for each argument in braces: TEXT, HIDDEN or ASIDE.
    arguments: str


BREAK = "\n"
# Part of the sentence; not prose; prose that stands apart from the sentence.
TEXT, HIDDEN, ASIDE = "t", "h", "a"

_NAMES = {
    Command("", "t"): """textbf textit textsl textsf textrm texttt textsc textup textmd textgt
        textmc textnormal emph underline uline uwave uuline sout mbox hbox fbox framebox makebox
        text kenten bou boten rensuji tatechuyoko alert centerline leftline rightline""",
    Command("", "th"): "ruby jruby rubyg ltjruby texorpdfstring",
    Command("", "ht"): "textcolor colorbox href scalebox rotatebox raisebox parbox foreignlanguage",
    Command("", "hht"): "multicolumn multirow resizebox fcolorbox",
    Command("", "a"): "footnote footnotetext endnote thanks marginpar todo sidenote",
    Command("", "h"): """label index glossary cite citep citealp nocite autocite parencite footcite
        supercite upcite citen hspace vspace color phantom hphantom vphantom pagestyle
        thispagestyle pagenumbering graphicspath hypersetup lstset geometry captionsetup
        textsuperscript cline cmidrule rowcolor cellcolor linespread setmainjfont setsansjfont
        setmainfont setCJKmainfont""",
    Command("", "hh"): "setlength addtolength setcounter addtocounter fontsize rule",
    Command("", ""): """bf it sl sf rm tt sc em gt mc bfseries itshape slshape sffamily rmfamily
        ttfamily gtfamily mcfamily mdseries upshape normalfont selectfont tiny scriptsize
        footnotesize small normalsize large Large LARGE huge Huge noindent indent centering
        raggedright raggedleft protect relax xspace nobreak allowbreak linebreak nolinebreak
        footnotemark inhibitglue ignorespaces unskip leavevmode sloppy fi else""",
    Command(" ", ""): "quad qquad hfill enspace",
    Command("…", ""): "ldots dots cdots",
    Command(PLACEHOLDER, "h"): """ref eqref pageref autoref cref Cref nameref subref figref tabref
        secref citet textcite citeauthor citeyear url nolinkurl path ce num si unit gls
        ensuremath UTF CID""",
    Command(PLACEHOLDER, "hh"): "SI qty mintinline",
    Command(BREAK, "a"): """part chapter section subsection subsubsection paragraph subparagraph
        caption subcaption title subtitle author date frametitle""",
    Command(BREAK, "h"): """documentclass usepackage RequirePackage includegraphics bibitem
        bibliography bibliographystyle addbibresource lstinputlisting verbatiminput""",
    Command(BREAK, "ha"): "newcommand renewcommand providecommand newtheorem captionof",
    Command(BREAK, "haa"): "newenvironment renewenvironment",
    Command(BREAK, "hha"): "addcontentsline",
    Command(BREAK, ""): """item par newline newpage clearpage cleardoublepage maketitle hline
        toprule midrule bottomrule tableofcontents listoffigures listoftables appendix and bigskip
        medskip smallskip vfill frontmatter mainmatter backmatter node def State Require Ensure For
        ForAll If ElsIf Else While Return Comment STATE REQUIRE ENSURE FOR IF ELSE WHILE RETURN""",
}
COMMANDS = {name: command for command, names in _NAMES.items() for name in names.split()}

INCLUDES = ("input", "include", "subfile")
# These take the file's folder first.
IMPORTS = ("import", "subimport", "inputfrom", "includefrom", "subinputfrom", "subincludefrom")
VERBATIM = re.compile(
    r".*(?:verbatim|.listing|code).*|minted|comment|alltt|filecontents\*?", re.IGNORECASE
)
MATHS = re.compile(
    r"(?:equation|eqnarray|align|alignat|flalign|gather|multline|displaymath|math|dmath)\*?"
)
