"""XML through expat, which reads the encoding that a file declares and fetches nothing."""

from collections.abc import Collection, Iterator
from typing import Any, NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from service.errors import TooLarge, Unreadable

LONGEST_ELEMENT = 2**20  # of those built whole, such as a sheet's row

_STEP = 2**16


class Parser:
    """Refuses entities. `skipped` is how many lines of the file stand above the XML."""

    def __init__(self, skipped: int = 0) -> None:
        self.skipped = skipped
        self.expat = expat.ParserCreate(intern=None)
        self.expat.buffer_text = True
        self.expat.StartDoctypeDeclHandler = self._doctype
        self.expat.SkippedEntityHandler = self._refuse_entities

    @property
    def line(self) -> int:
        return self.expat.CurrentLineNumber + self.skipped

    def feed(self, source: bytes | str, last: bool = True) -> None:
        try:
            self.expat.Parse(source, last)
        except expat.ExpatError as error:
            raise Unreadable(
                f"Line {error.lineno + self.skipped} is not well-formed XML:"
                f" {expat.ErrorString(error.code)}. Save the file again from its own program."
            ) from None
        except (LookupError, ValueError):
            raise Unreadable("The XML declares an encoding that is not read. Use UTF-8.") from None

    def _doctype(self, name: str, system: str | None, public: str | None, declares: int) -> None:
        if declares:  # old versions of Tiled wrote a bare DOCTYPE, which is harmless
            self._refuse_entities()

    def _refuse_entities(self, *_: Any) -> NoReturn:
        raise Unreadable(
            f"Line {self.line}: XML entities and other DOCTYPE declarations are not accepted."
            " Save the file again from its own program."
        )


def elements(xml: bytes, whole: Collection[str], bare: Collection[str] = ()) -> Iterator[Element]:
    """The elements with these tags, less any prefix, in order. The `bare` have only attributes."""
    picker = _Picker(whole, bare)
    for start in range(0, len(xml) + 1, _STEP):
        picker.parser.feed(xml[start : start + _STEP], last=start + _STEP > len(xml))
        if min(start + _STEP, len(xml)) - picker.passed > LONGEST_ELEMENT:
            raise TooLarge(f"A row or a tag of the file has more than {LONGEST_ELEMENT:,} bytes.")
        yield from picker.picked
        picker.picked.clear()


class _Picker:
    """Builds only the elements that are asked for."""

    def __init__(self, whole: Collection[str], bare: Collection[str]) -> None:
        self.whole, self.bare = whole, bare
        self.picked: list[Element] = []
        self.tree, self.depth = TreeBuilder(), 0  # of the element being built
        self.passed = 0  # the bytes before it
        self.parser = Parser()
        self.parser.expat.StartElementHandler = self.start
        self.parser.expat.EndElementHandler = self.end
        self.parser.expat.CharacterDataHandler = self.characters

    def start(self, tag: str, attrib: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if not self.depth:
            self.passed = self.parser.expat.CurrentByteIndex
        if self.depth or tag in self.whole:
            self.tree.start(tag, attrib)
            self.depth += 1
        elif tag in self.bare:
            self.picked.append(Element(tag, attrib))

    def end(self, tag: str) -> None:
        if self.depth:
            element, self.depth = self.tree.end(tag.rpartition(":")[2]), self.depth - 1
            if not self.depth:
                self.picked.append(element)
                self.tree = TreeBuilder()

    def characters(self, text: str) -> None:
        if self.depth:
            self.tree.data(text)
        else:
            self.passed = self.parser.expat.CurrentByteIndex


def whole_number(element: Element, name: str, default: int) -> int:
    text = element.get(name, "").strip() or str(default)
    if len(text) > 10 or not text.removeprefix("-").isdecimal():
        raise Unreadable(f"The file is damaged: `{name}` is {text[:20]!r}, not a whole number.")
    return int(text)
