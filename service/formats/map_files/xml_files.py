"""XML through expat, which reads the encoding that a file declares and fetches nothing."""

from collections.abc import Callable, Collection, Iterator
from typing import Any, NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from service.errors import TooLarge, Unreadable

LONGEST_ELEMENT = 2**20  # of those built whole, such as a sheet's row

_STEP = 2**16


def new_parser(
    start: Callable[[str, dict[str, str]], None],
    end: Callable[[str], object],
    characters: Callable[[str], object],
) -> expat.XMLParserType:
    parser = expat.ParserCreate(intern=None)

    def refuse_entities(*_: Any) -> NoReturn:
        raise Unreadable(
            f"Line {parser.CurrentLineNumber}: XML entities and other DOCTYPE declarations are not"
            " accepted. Save the file again from its own program."
        )

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = characters
    parser.SkippedEntityHandler = refuse_entities
    # Old versions of Tiled wrote a DOCTYPE that declares nothing, which is harmless.
    parser.StartDoctypeDeclHandler = lambda *doctype: doctype[-1] and refuse_entities()
    return parser


def feed(parser: expat.XMLParserType, xml: bytes, last: bool = True) -> None:
    try:
        parser.Parse(xml, last)
    except (expat.ExpatError, LookupError, ValueError) as error:  # the last two: its encoding
        raise Unreadable(
            f"Line {parser.CurrentLineNumber} is not well-formed XML ({str(error)[:100]})."
            " Save the file again from its own program."
        ) from None


def elements(xml: bytes, whole: Collection[str], bare: Collection[str] = ()) -> Iterator[Element]:
    """The elements with these tags, less any prefix, in order. The `bare` have only attributes."""
    picked: list[Element] = []
    tree, depth = TreeBuilder(), 0  # of the element being built
    passed = 0  # the bytes before it

    def start(tag: str, attrib: dict[str, str]) -> None:
        nonlocal tree, depth, passed
        tag = tag.rpartition(":")[2]
        if not depth:
            tree, passed = TreeBuilder(), parser.CurrentByteIndex
        if depth or tag in whole:
            tree.start(tag, attrib)
            depth += 1
        elif tag in bare:
            picked.append(Element(tag, attrib))

    def end(tag: str) -> None:
        nonlocal depth
        if depth:
            element, depth = tree.end(tag.rpartition(":")[2]), depth - 1
            if not depth:
                picked.append(element)

    def characters(text: str) -> None:
        nonlocal passed
        if depth:
            tree.data(text)
        else:
            passed = parser.CurrentByteIndex

    parser = new_parser(start, end, characters)
    for at in range(0, len(xml) + 1, _STEP):
        feed(parser, xml[at : at + _STEP], last=at + _STEP > len(xml))
        if min(at + _STEP, len(xml)) - passed > LONGEST_ELEMENT:
            raise TooLarge(f"A row or a tag of the file has more than {LONGEST_ELEMENT:,} bytes.")
        yield from picked
        picked.clear()


def whole_number(element: Element, name: str, default: int) -> int:
    text = element.get(name, "").strip() or str(default)
    if len(text) > 10 or not text.removeprefix("-").isdecimal():
        raise Unreadable(f"The file is damaged: `{name}` is {text[:20]!r}, not a whole number.")
    return int(text)
