"""What a kind of play gives the log."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic

from service import limits
from service.errors import Invalid, under
from service.formats.declared import TypedUnion
from service.formats.documents.document import Document, DocumentKind
from service.formats.schema import Schema, load
from service.json_values import Json, as_json
from service.operations.documents.library import Library
from service.operations.runtime.caches import inline_document
from service.rules.campaign.state import Campaign
from service.rules.editions import FIRST, LATEST
from service.rules.log import Rules, State, Timeout

Documents = Mapping[str, Document[Any]]
"""By slot, such as "map"."""


@dataclass(frozen=True)
class Kind(Generic[State]):
    name: str  # "game"; also how its ids begin
    setup: Schema  # a SetupSchema; its document fields must accept any string
    command: TypedUnion
    slots: Mapping[str, DocumentKind[Any]]  # the documents that it may pin
    document_fields: tuple[str, ...]  # the set-up's fields that only `pin` reads
    pin: Callable[[Library, Json], Documents]  # finds the documents of a loaded set-up
    rules: Callable[[Documents], Rules[State]]  # called for every request, so keep it cheap
    meta_holders: tuple[str, ...]  # where a stored command may have a `meta`: see `without_meta`
    expand: Callable[[Library, Json], Json] = lambda _, sent: sent  # spells a request out in full
    expand_command: Callable[[Library, Json], Json] = lambda _, sent: sent
    recorded: TypedUnion | None = None  # `command`, with those that only the service gives
    fought_in: "Kind[Campaign] | None" = None  # set if it can be played for stakes
    fights: "dict[str, Kind[Any]]" = field(default_factory=dict, repr=False, compare=False)
    """Of a campaign: the kinds that are `fought_in` it, by name."""

    def __post_init__(self) -> None:
        if self.fought_in:
            self.fought_in.fights[self.name] = self

    @property
    def seats(self) -> str:
        """The field of its set-up and its view that lists its sides."""
        return "sides" if self.fought_in else "factions"

    @property
    def has_replays(self) -> bool:
        return self.name == "game"

    def prepare(self, library: Library, sent: Any) -> tuple[Json, Json, Documents]:
        """A set-up as it is recorded, the same loaded, and the documents that it names."""
        whole = self.expand(library, sent) if isinstance(sent, dict) else sent
        setup = load(self.setup, whole) | {"edition": LATEST}
        return self._for_record(whole) | {"edition": LATEST}, setup, self.pin(library, setup)

    def for_rules(self, setup: Json) -> Json:
        """A loaded set-up without what the log itself acts on."""
        ours = {"seed", "external_id", "meta", "stakes", "ladder", *self.document_fields}
        return {name: value for name, value in setup.items() if name not in ours}

    def _for_record(self, sent: Json) -> Json:
        """A set-up as sent, without its secret, and without a second copy of its documents."""
        dropped = {"seed", "external_id", "meta", *self.setup.ignored}
        return {
            name: "pinned" if name in self.document_fields else value
            for name, value in sent.items()
            if value is not None and name not in dropped
        }

    def read_documents(self, recorded: Iterable[tuple[str, Json]]) -> Documents:
        """Pinned documents from their JSON, by slot."""
        documents = {}
        for slot, body in recorded:
            with under(f"/documents/{slot}"):
                document = inline_document(self.slots[slot], body)
            id, revision = body.get("id"), body.get("revision")
            named = isinstance(id, str) and len(id) <= limits.ID_LENGTH and type(revision) is int
            documents[slot] = document.named(id, revision) if named else document
        return documents

    def read_setup(self, recorded: Json) -> Json:
        """A recorded set-up as the rules take it."""
        sent = dict(recorded)
        edition = sent.pop("edition", FIRST)
        if edition not in range(FIRST, LATEST + 1):
            raise Invalid("It was played under a later edition of the rules. Upgrade Gravline.")
        return self.for_rules(load(self.setup, sent)) | {"edition": edition}

    def read_command(self, recorded: Json) -> Any:
        """A recorded command as the rules take it."""
        if recorded == as_json(Timeout()):
            return Timeout()
        return (self.recorded or self.command).read(recorded)
