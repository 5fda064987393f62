"""Content controls that show a stored value, such as a cover page's title.

Word fills them from the store when it opens the file, so a correction must go there too.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from lxml import etree

from kakiwake.documents.word_paragraphs import Element, Paragraph, content_of

# Word's own paths are plain steps. Any other could be made to run for hours.
_PLAIN_PATH = re.compile(r"(?:/[\w.:-]+(?:\[\d+\])?)+")
_PREFIX = re.compile(r"""xmlns:(\w+)=['"]([^'"]+)['"]""")


class Control(NamedTuple):
    part: str
    binding: Element
    content: Element
    # As it was before any correction.
    text: str


def bound_controls(part: str, root: Element) -> Iterator[Control]:
    for binding in root.iter("{*}dataBinding"):
        for control in binding.iterancestors("{*}sdt"):
            content = control.find("{*}sdtContent")
            if content is not None and control.find("{*}sdtPr/{*}showingPlcHdr") is None:
                yield Control(part, binding, content, _text(content_of(content)))
            break


def store_corrections(
    controls: list[Control], store: Callable[[str], tuple[str, Element] | None]
) -> set[str]:
    """Make the stores and their other controls agree with the corrected controls.

    `store` gives the name and root of the part with an item id. Returns the parts that changed.
    """
    changed: set[str] = set()
    stored: dict[tuple[str, str], str] = {}
    now = [(control, _text(content_of(control.content))) for control in controls]
    for control, text in now:
        if text != control.text and stored.get(key := _key(control)) != text:
            found = None if key in stored else store(key[0])
            if found and (node := _node(control, found[1])) is not None:
                node.text = stored[key] = text
                changed.add(found[0])
            else:
                # Unbound, it keeps the text that it has.
                properties = control.binding.getparent()
                assert properties is not None
                properties.remove(control.binding)
    for control, text in now:
        if text == control.text and (value := stored.get(_key(control), text)) != text:
            lines = [paragraph for paragraph in content_of(control.content) if paragraph.text]
            if len(lines) == 1 and "\n" not in value:
                lines[0].correct(value)
                changed.add(control.part)
    return changed


def _text(paragraphs: list[Paragraph]) -> str:
    return "\n".join(paragraph.text for paragraph in paragraphs).replace("\u2028", "\n")


def _attribute(control: Control, name: str) -> str:
    return control.binding.get(f"{{{etree.QName(control.content).namespace}}}{name}", "")


def _key(control: Control) -> tuple[str, str]:
    return _attribute(control, "storeItemID").upper(), _attribute(control, "xpath")


def _node(control: Control, root: Element) -> Element | None:
    """The element that holds a plain-text control's value."""
    path = _attribute(control, "xpath")
    if not _PLAIN_PATH.fullmatch(path) or control.content.find("../{*}sdtPr/{*}text") is None:
        return None
    prefixes = dict(_PREFIX.findall(_attribute(control, "prefixMappings")))
    try:
        nodes = root.xpath(path, namespaces=prefixes)
    except etree.XPathError:
        return None
    match nodes:
        case [Element() as node, *_] if len(node) == 0:
            return node
    return None
