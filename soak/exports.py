"""Exports of any size, made by repeating one command of a real game."""

import msgspec

from service import limits
from soak.nodes import Request, send
from tests.support.servers import Server

IMPORT = "/v1/games/import"
_TINY = b'{"by":0,"at":0,"command":0,"events":0}'


class Exports:
    """The command is `end_turn`. Every side is told of it, so an import has the most to store."""

    def __init__(self, node: Server, key: str) -> None:
        sides = [f"s{n}" for n in range(limits.SIDES)]
        body = {
            "map": "demo",
            "chart": "T",
            "sides": [{"id": side} for side in sides],
            "units": [
                {"id": side, "side": side, "hex": f"{n},0", "type": "zeta5"}
                for n, side in enumerate(sides)
            ],
        }
        path = f"/v1/games/{send(node, key, Request('/v1/games', body)).json['id']}"
        send(node, key, Request(f"{path}/commands", {"type": "end_turn"}))
        self._file = send(node, key, Request(f"{path}/export")).json
        setup, command = self._file.pop("commands")
        self._first_events = len(setup["events"])
        self._setup, self._command = map(msgspec.json.encode, (setup, command))
        self.command_bytes = len(self._command) + 1

    def make(self, events: int, log_bytes: int = 0, file_bytes: int = 0) -> bytes:
        """`log_bytes` counts each command and a comma. Longer `text` makes up the size."""
        commands = events - self._first_events
        spare = log_bytes - (len(self._setup) + 1) - commands * (len(self._command) + 1)
        assert spare >= 0 or not log_bytes, "So many events do not fit in so few bytes"
        each, longer = divmod(max(spare, 0), commands)
        entries = [msgspec.Raw(self._setup)]
        entries += [self._padded(each + 1)] * longer + [self._padded(each)] * (commands - longer)
        return msgspec.json.encode(self._file | {"commands": entries}).ljust(file_bytes)

    def with_a_command_of(self, size: int) -> bytes:
        return self.make(self._first_events + 1, len(self._setup) + size + 2)

    def of_tiny_commands(self, count: int) -> bytes:
        return self.holding("commands", b"[%b]" % b",".join([_TINY] * count))

    def of_documents(self, count: int) -> bytes:
        return self.holding("documents", b"{%b}" % b",".join(b'"%x":0' % n for n in range(count)))

    def of_objects(self, count: int) -> bytes:
        """Its second command has this many lists and objects, of the largest kind."""
        command = msgspec.json.decode(self._command)
        room = count - sum(map(self._command.count, (b"[", b"{"))) - 1
        command["command"]["extra"] = [{"": 0}] * room
        return self.holding("commands", b"[%b,%b]" % (self._setup, msgspec.json.encode(command)))

    def holding(self, field: str, text: bytes) -> bytes:
        """The shortest export, with this JSON for one of its fields."""
        commands = {"commands": [msgspec.Raw(self._setup)]}
        return msgspec.json.encode(self._file | commands | {field: msgspec.Raw(text)})

    def _padded(self, padding: int) -> msgspec.Raw:
        command = msgspec.json.decode(self._command)
        [event] = command["events"]
        [telling] = event["shown"]
        telling["event"]["text"] += "." * padding
        return msgspec.Raw(msgspec.json.encode(command))
