"""Findings as one printable page, which loads and runs nothing."""

from collections import defaultdict
from html import escape

from kakiwake.messages import Message
from kakiwake.reports.explanations import Explanation, credit, explain, visible
from kakiwake.reports.report import Located, Report, Say

# It keeps a report that is saved among the chapters from being checked as one of them.
_OPENING = "<!DOCTYPE html>\n<!-- kakiwake: off -->\n"
_GENERATOR = '<meta name="generator" content="Kakiwake">'
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_STYLE = """
body { max-width: 46em; margin: 2em auto; padding: 0 1em; color: #222; background: #fff;
  font: 15px/1.8 "Hiragino Sans", "Yu Gothic", "Noto Sans CJK JP", sans-serif;
  overflow-wrap: anywhere; }
h1 { font-size: 1.5em; margin: 0; }
h2 { font-size: 1.15em; margin-top: 2em; border-bottom: 2px solid #222; break-after: avoid; }
article { padding: .7em 0; border-bottom: 1px solid #ccc; break-inside: avoid; }
article p { margin: .2em 0; }
small, footer { color: #555; font-size: .85em; }
footer { margin-top: 2em; }
mark { background: #fde7e4; color: #a3190c; font-weight: bold; border-bottom: 2px solid; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 0 1em; margin: .3em 0;
  font-size: .9em; }
dt { font-weight: bold; }
dd { margin: 0; }
@page { margin: 18mm; }
@media print { body { margin: 0; max-width: none; font-size: 10.5pt; } }
"""


def as_html(report: Report, say: Say = str) -> bytes:
    def text(message: str) -> str:
        return _escaped(say(message))

    title = text(Message("Proofreading report"))
    files, findings = len(report.paths), len(report.findings)
    counts = Message(
        "Files checked: {files}. Findings: {findings}.", files=files, findings=findings
    )
    parts = [f"<h1>{title}</h1>", f"<p>{text(counts)}</p>"]
    if report.notices:
        items = "".join(f"<li>{text(notice)}</li>" for notice in report.notices)
        parts.append(f"<h2>{text(Message('Not checked'))}</h2><ul>{items}</ul>")
    explanations = [explain(each) for each in report.findings]
    articles = defaultdict(list)
    for each, explanation in zip(report.findings, explanations, strict=True):
        articles[each.path].append(_article(each, explanation, say))
    for path in report.paths:
        parts.append(f"<h2>{_escaped(path)}</h2>")
        parts += articles[path] or [f"<p>{text(Message('No findings.'))}</p>"]
    caution = Message(
        "Kakiwake misses some mistakes and marks some correct words. The writer decides."
    )
    footer = "<br>".join(map(text, filter(None, (caution, credit(explanations)))))
    page = (
        f'{_OPENING}<html lang="{say(Message("en"))}">\n<head>\n<meta charset="utf-8">',
        _GENERATOR,
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<meta name="viewport" content="width=device-width">',
        f"<title>{title}</title>\n<style>{_STYLE}</style>\n</head>\n<body>",
        *parts,
        f"<footer>{footer}</footer>\n</body>\n</html>\n<!-- kakiwake: on -->\n",
    )
    return "\n".join(page).encode()


def is_report(text: str) -> bool:
    return text.startswith(_OPENING) and _GENERATOR in text


def _article(located: Located, explanation: Explanation, say: Say) -> str:
    found, sentence = located.in_prose, located.sentence
    before, word, after = map(
        _escaped, (sentence[: found.start], found.word, sentence[found.end :])
    )
    about = _escaped(f"{say(located.where)} ({say(located.verdict)})")
    meanings = "".join(
        f"<dt>{_escaped(lemma)}</dt><dd>{_escaped(meaning)}</dd>"
        for lemma, meaning in explanation.meanings
    )
    return (
        f'<article><small>{about}</small><div lang="ja"><p>{before}<mark>{word}</mark>{after}</p>'
        f"<p>{word} → <strong>{_escaped('、'.join(found.suggestions))}</strong></p>"
        + (f"<dl>{meanings}</dl>" if meanings else "")
        + (f"<small>{_escaped(explanation.tip)}</small>" if explanation.tip else "")
        + "</div></article>"
    )


def _escaped(text: str) -> str:
    return escape(visible(text))
