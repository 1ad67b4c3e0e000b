"""The export file: a whole game, battle or campaign. Its commands are also how they are stored."""

import codecs
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Struct

from service import limits
from service.errors import Invalid, TooLarge, Unreadable
from service.formats.schema import read_json
from service.json_values import Json
from service.rules.log import FINISHED, Actor, Event, Order

FORMAT = "gravline-export"
FORMAT_VERSION = 1

T = TypeVar("T")
_Short = Annotated[str, msgspec.Meta(min_length=1, max_length=200, pattern=r"^[^\x00]*$")]
_NULL = msgspec.Raw(b"null")
_DEEPEST_META = 32  # far below any real one; an imported file may nest until the stack runs out
_EVENT_LIST = msgspec.json.Decoder(list[msgspec.Raw])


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


class RawEntry(Struct):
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


class DiceRecord(Struct):
    commitment: _Short
    seeded: bool
    # Commands before this one were rolled elsewhere, with a seed that was never revealed.
    from_command: Annotated[int, msgspec.Meta(ge=0, le=limits.EVENTS + 1)]
    seed: _Short | None = None
    salt: _Short | None = None


class Export(Struct):
    format: str
    format_version: int
    kind: str
    id: str
    status: str
    dice: DiceRecord
    documents: dict[str, msgspec.Raw]
    commands: list[RawEntry]
    external_id: str | None = None
    meta: msgspec.Raw = _NULL

    def entries(self) -> Iterable[Entry]:
        for number, raw in enumerate(self.commands):
            yield _decode(msgspec.json.encode(raw), Entry, f"/commands/{number}")

    def is_overfull(self) -> bool:
        """Told without reading the events, which takes seconds. A log's ending may overfill it."""
        commands = self.commands[:-1] if self.status == FINISHED else self.commands
        if len(commands) > limits.EVENTS:
            return True
        if sum(raw.size() + 1 for raw in commands) > limits.LOG_BYTES:
            return True
        events = 0
        for raw in commands:
            if len(raw.events) <= limits.ENTRY_BYTES:  # else `entries` refuses it, by name
                with suppress(msgspec.DecodeError, RecursionError):  # and this too
                    events += len(_EVENT_LIST.decode(raw.events))
        return events > limits.EVENTS

    def labels(self) -> Json:
        """The creator's own `external_id` and `meta`, still to be validated."""
        return {"external_id": self.external_id, "meta": _decode(self.meta, object, "/meta")}

    def document(self, slot: str) -> Any:
        return _decode(self.documents[slot], dict[str, Any], f"/documents/{slot}")


class _Label(Struct):
    format: str = ""
    format_version: int = 0


def read_export(data: bytes) -> Export:
    """Plain or gzipped."""
    data = (_unzipped(data) if data.startswith(b"\x1f\x8b") else data).removeprefix(codecs.BOM_UTF8)
    if len(data) <= limits.BODY_BYTES:
        data = msgspec.json.encode(read_json(data))  # small files may be in any encoding
    try:
        export = _decode(data, Export, "")
    except Invalid:  # another kind of file, or a later format, is the better explanation
        _check_label(_decode(data, _Label, ""))
        raise
    _check_label(export)
    return export


def _check_label(label: _Label | Export) -> None:
    if label.format != FORMAT:
        raise Invalid("This is not a Gravline export. Get one from /export.", pointer="/format")
    if label.format_version != FORMAT_VERSION:
        detail = f"This release reads format {FORMAT_VERSION}, not {label.format_version}."
        raise Invalid(f"{detail} Upgrade Gravline.", pointer="/format_version")


def without_meta(entries: Sequence[bytes]) -> list[bytes]:
    """As if each different `meta` had been sent as `{"withheld": N}`, so it still verifies."""
    stand_ins: dict[bytes, Json] = {}

    def stand_in(meta: Any, sent: bool) -> Any:
        if isinstance(meta, str) and meta.startswith("{"):  # events may hold it as JSON text
            with suppress(msgspec.DecodeError):
                return msgspec.json.encode(stand_in(msgspec.json.decode(meta), sent)).decode()
        if not (isinstance(meta, dict) and meta):
            return meta
        spelled = msgspec.json.encode(meta, order="sorted")
        if sent:
            stand_ins.setdefault(spelled, {"withheld": len(stand_ins) + 1})
        # In events, "meta" might also be a unit's id; so only values that were sent count.
        return stand_ins.get(spelled, meta)

    def withhold(value: Any, sent: bool, depth: int = 0) -> Any:
        if depth > _DEEPEST_META:
            return value
        if isinstance(value, list):
            return [withhold(each, sent, depth + 1) for each in value]
        if not isinstance(value, dict):
            return value
        if "meta" in value:
            value = value | {"meta": stand_in(value["meta"], sent)}
        return {name: withhold(inner, sent, depth + 1) for name, inner in value.items()}

    def clean(entry: bytes) -> bytes:
        if b'"meta"' not in entry:
            return entry
        parts = msgspec.json.decode(entry)
        parts["command"] = withhold(parts["command"], True)
        return msgspec.json.encode(parts | {"events": withhold(parts["events"], False)})

    return [clean(entry) for entry in entries]


def _unzipped(data: bytes) -> bytes:
    unzip = zlib.decompressobj(31)
    try:
        whole = unzip.decompress(data, limits.EXPORT_BYTES + 1)
    except zlib.error as error:
        raise Unreadable(f"The gzip file is damaged: {error}.") from None
    if len(whole) > limits.EXPORT_BYTES:
        raise TooLarge(f"Unzipped, the export is over {limits.EXPORT_BYTES // 2**20} MB.")
    if not unzip.eof:
        raise Unreadable("The gzip file is cut short.")
    return whole


def _decode(data: bytes | msgspec.Raw, shape: type[T], pointer: str) -> T:
    if pointer and len(data) > limits.ENTRY_BYTES:
        raise TooLarge(f"{pointer} is over {limits.ENTRY_BYTES // 2**20} MB.")
    try:
        return msgspec.json.decode(data, type=shape)
    except msgspec.ValidationError as error:
        raise Invalid(f"The export is damaged: {error}.", pointer=pointer) from None
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Unreadable(f"The export is not readable JSON: {error}.") from None
