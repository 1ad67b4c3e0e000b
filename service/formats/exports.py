"""The export file: a whole game, battle or campaign. Its commands are also how they are stored."""

import codecs
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from io import BytesIO
from itertools import count
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from service import limits
from service.errors import Invalid, TooLarge, Unreadable
from service.formats.schema import read_json
from service.json_values import Json
from service.rules.log import FINISHED, Actor, Event, Order

FORMAT = "gravline-export"
FORMAT_VERSION = 1

T = TypeVar("T")
_StructT = TypeVar("_StructT", bound=Struct)
_Short = Annotated[str, msgspec.Meta(min_length=1, max_length=200, pattern=r"^[^\x00]*$")]
_GZIP_PIECE = 2048  # which unzips to 2 MB at most
_HEADING_BYTES = 256 * 1024  # for each field but `documents` and `commands`, however indented
_MOST_DOCUMENTS = 100
_ALL_BUT_QUOTES_AND_OPENINGS = bytes(set(range(256)) - set(b'"[{'))
_countdown: ContextVar[Iterator[int]] = ContextVar("countdown")


class Telling(Struct):
    """An event as some audiences read it."""

    to: list[_Short]
    event: Json


class RecordedEvent(Struct):
    type: str
    facts: Json
    shown: list[Telling]

    @classmethod
    def of(cls, event: Event) -> "RecordedEvent":
        tellings: list[Telling] = []
        for audience, told in event.shown.items():
            same = next((t for t in tellings if t.event is told or t.event == told), None)
            if same:
                same.to.append(audience)
            else:
                tellings.append(Telling([audience], told))
        return cls(event.type, event.facts, tellings)

    def event(self) -> Event:
        shown = {audience: telling.event for telling in self.shown for audience in telling.to}
        return Event(self.type, self.facts, shown)


class Entry(Struct):
    """A command as it was sent, and what came of it. The first entry's command is the set-up."""

    by: Actor
    at: Annotated[datetime, msgspec.Meta(tz=True)]
    command: Json
    events: list[RecordedEvent]

    @classmethod
    def of(cls, order: Order[Any], sent: Json, events: Sequence[Event]) -> "Entry":
        at = datetime.fromtimestamp(order.at, UTC)
        return cls(order.actor, at, sent, [RecordedEvent.of(event) for event in events])


class _Counted(Struct, gc=False):
    """Decoding stops at the first of these that is one too many, before the rest take memory."""

    def __post_init__(self) -> None:
        if next(_countdown.get(), None) is None:
            raise overfull()


class RawEntry(_Counted):
    """An entry not yet read: parsed JSON takes many times the memory, so they go one at a time."""

    by: msgspec.Raw
    at: msgspec.Raw
    command: msgspec.Raw
    events: msgspec.Raw

    def size(self) -> int:
        """The least that it takes when stored: with no indents, and no needless escapes."""
        text = msgspec.json.encode(self)
        if bytes(self.by).partition(b":")[2][:1].isspace():  # the file is indented
            text = msgspec.json.format(text, indent=-1)
        size = len(text)
        if b"\\" in text:
            size -= 5 * text.count(b"\\u") + text.count(b"\\/")
        return size


class _Slot(str):
    """A key of `documents`. With a type of its own, each is handed to the decoder's hook."""


class DiceRecord(Struct):
    commitment: _Short
    seeded: bool
    # Commands before this one were rolled elsewhere, with a seed that was never revealed.
    from_command: Annotated[int, msgspec.Meta(ge=0, le=limits.EVENTS + 1)]
    seed: _Short | None = None
    salt: _Short | None = None


class _Label(Struct):
    format: str = ""
    format_version: int = 0


class _Heading(_Label, kw_only=True):
    kind: str
    id: str
    status: str
    dice: DiceRecord
    original: str | None = None  # of an imported copy: the id of the log that was first played
    external_id: str | None = None
    meta: Any = None


class Export(_Heading, kw_only=True):
    documents: dict[str, msgspec.Raw]
    commands: list[RawEntry]

    def entries(self) -> Iterable[Entry]:
        for number, raw in enumerate(self.commands):
            yield _decode(msgspec.json.encode(raw), Entry, f"/commands/{number}")

    def count_events(self) -> int:
        """Refuses an overfull log without reading its events, which takes seconds."""
        # A log's ending may overfill it.
        commands = self.commands[:-1] if self.status == FINISHED else self.commands
        if len(commands) > limits.EVENTS or sum(c.size() + 1 for c in commands) > limits.LOG_BYTES:
            raise overfull()
        _countdown.set(iter(range(limits.EVENTS)))
        events = 0
        for raw in commands:
            with suppress(msgspec.DecodeError, RecursionError):  # `entries` refuses it, by name
                events += len(_EVENT_LIST.decode(raw.events))
        return events

    def pinned(self, slots: Collection[str]) -> Iterator[tuple[str, Json]]:
        """Its documents by slot, one at a time."""
        for slot, raw in self.documents.items():
            if slot not in slots:
                raise Invalid(f"A {self.kind} pins only: {', '.join(slots)}.", pointer="/documents")
            yield str(slot), _decode(raw, dict[str, Any], f"/documents/{slot}")


_EVENT_LIST = msgspec.json.Decoder(list[_Counted])
_RAW_HEADING = [(name, msgspec.Raw, None) for name in _Heading.__struct_fields__]
_Unread: Any = msgspec.defstruct(
    "_Unread",
    [("documents", dict[_Slot, msgspec.Raw]), ("commands", list[RawEntry]), *_RAW_HEADING],
)
"""The file, with no value built yet."""
_UnreadLabel: Any = msgspec.defstruct("_UnreadLabel", _RAW_HEADING[:2])


def overfull() -> TooLarge:
    return TooLarge(
        f"The export is over {limits.EVENTS:,} events or {limits.LOG_BYTES // 2**20} MB."
    )


def is_large(data: bytes) -> bool:
    """Whether it is, unzipped, larger than the body of any other request."""
    return (
        len(data) > limits.BODY_BYTES
        or len(_start_of(data, limits.BODY_BYTES)[0]) > limits.BODY_BYTES
    )


def unzipped(data: bytes) -> bytes:
    """The JSON of a plain or gzipped file."""
    data, whole = _start_of(data, limits.EXPORT_BYTES)
    if len(data) > limits.EXPORT_BYTES:
        raise TooLarge(f"Unzipped, the export is over {limits.EXPORT_BYTES // 2**20} MB.")
    if not whole:
        raise Unreadable("The gzip file is cut short.")
    return data.removeprefix(codecs.BOM_UTF8)


def read_export(data: bytes) -> Export:
    """`data` is unzipped."""
    if len(data) <= limits.BODY_BYTES:
        data = msgspec.json.encode(read_json(data))  # small files may be in any encoding
    _countdown.set(iter(range(limits.EVENTS + 1)))
    slots = count(1)

    def counted_slot(_: type, name: str) -> _Slot:
        if next(slots) > _MOST_DOCUMENTS:
            raise TooLarge(f"The export has more than {_MOST_DOCUMENTS} `documents`.")
        return _Slot(name)

    try:
        unread = _decode(data, _Unread, "", counted_slot)
        heading = _read_fields(unread, _Heading)
    except Invalid:  # another kind of file, or a later format, is the better explanation
        _check_label(_read_fields(_decode(data, _UnreadLabel, ""), _Label))
        raise
    _check_label(heading)
    return Export(**asdict(heading), documents=unread.documents, commands=unread.commands)


def _read_fields(unread: Any, shape: type[_StructT]) -> _StructT:
    given = {name: raw for name in shape.__struct_fields__ if (raw := getattr(unread, name))}
    for name, raw in given.items():
        if len(raw) > _HEADING_BYTES:
            raise TooLarge(f"`{name}` is over {_HEADING_BYTES // 1024} KB.")
    return _decode(msgspec.json.encode(given), shape, "")


def _check_label(label: _Label) -> None:
    if label.format != FORMAT:
        raise Invalid("This is not a Gravline export. Get one from /export.", pointer="/format")
    if label.format_version != FORMAT_VERSION:
        detail = f"This release reads format {FORMAT_VERSION}, not {label.format_version}."
        raise Invalid(f"{detail} Upgrade Gravline.", pointer="/format_version")


def _start_of(data: bytes, most: int) -> tuple[bytes, bool]:
    """Unzipped until it passes `most` bytes, and whether that is the whole of it."""
    if not data.startswith(b"\x1f\x8b"):
        return data, True
    # Room for the size that the file claims: moving a buffer as it grows stops every thread.
    claimed = int.from_bytes(data[-4:], "little")
    unzip, text = zlib.decompressobj(31), BytesIO(bytes(min(claimed, most)))
    try:
        # In pieces: zlib would join its own at the end, in a second copy that stops every thread.
        for start in range(0, len(data), _GZIP_PIECE):
            text.write(unzip.decompress(data[start : start + _GZIP_PIECE]))
            if unzip.eof or text.tell() > most:
                break
    except zlib.error as error:
        raise Unreadable(f"The gzip file is damaged: {error}.") from None
    text.truncate()
    return text.getvalue(), unzip.eof


def _require_small(part: bytes | msgspec.Raw, pointer: str) -> None:
    if len(part) > limits.ENTRY_BYTES:
        raise TooLarge(f"{pointer} is over {limits.ENTRY_BYTES // 2**20} MB.")
    if len(part) > 2 * limits.ENTRY_CONTAINERS:
        # Once escapes are gone, every second piece between quotes is outside any string.
        pieces = bytes(part).replace(b"\\\\", b"").replace(b'\\"', b"")
        pieces = pieces.translate(None, _ALL_BUT_QUOTES_AND_OPENINGS).replace(b'""', b"")
        if sum(map(len, pieces.split(b'"')[::2])) > limits.ENTRY_CONTAINERS:
            raise TooLarge(
                f"{pointer} has more than {limits.ENTRY_CONTAINERS:,} lists and objects."
            )


def _decode(
    data: bytes | msgspec.Raw,
    shape: type[T],
    pointer: str,
    hook: Callable[[type, Any], Any] | None = None,
) -> T:
    if pointer:
        _require_small(data, pointer)
    try:
        return msgspec.json.decode(data, type=shape, dec_hook=hook)
    except msgspec.ValidationError as error:
        raise Invalid(f"The export is damaged: {error}.", pointer=pointer) from None
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Unreadable(f"The export is not readable JSON: {error}.") from None
