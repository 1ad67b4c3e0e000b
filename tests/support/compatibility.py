"""What a later release may change: it may add, and reword. It may take nothing away."""

import re

from msgspec.json import encode

WORDING = {"text", "detail", "title", "description", "obstacle", "undoes"}
_FLOORS = "minimum", "minLength", "minItems"
_CEILINGS = "maximum", "maxLength", "maxItems"
_SCHEMAS = "#/components/schemas/"


def changed_fields(then, now, ignored=frozenset(), where=""):
    """Each field of a recorded answer that today's answer drops or changes."""
    if encode(then) == encode(now):  # unlike `==`, it tells 1 from true
        return
    if isinstance(then, dict) and isinstance(now, dict):
        for name, old in then.items():
            if name not in now:
                yield f"{where}/{name} is gone"
            elif name in ignored or _is_reworded(name, old, now[name]):
                continue
            elif name == "commands" and _are_words(*old):  # those offered, which may be more
                yield from changed_fields(old, [c for c in now[name] if c in old], (), where)
            elif name == "terrain" and "ignore" in then:  # a chart's rows, which may be more
                yield from changed_fields(old, now[name][: len(old)], ignored, f"{where}/{name}")
            else:
                yield from changed_fields(old, now[name], ignored, f"{where}/{name}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from changed_fields(*pair, ignored, f"{where}/{index}")
    elif then != now or type(then) is not type(now):
        yield f"{where} was {then!r:.200}, and is {now!r:.200}"


def _is_reworded(name, then, now):
    if name == "warnings":
        return len(now) >= len(then)
    return name in WORDING and _are_words(then, now)


def _are_words(*values):
    return all(isinstance(value, str) for value in values)


class SpecComparison:
    """The ways in which a client written for one OpenAPI document could fail under another."""

    def __init__(self, then, now):
        self.documents, self.compared = (then, now), set()
        self.sent_too = _sent_schemas(now)

    def breaks(self):
        then, now = self.documents
        for name in then["components"]["schemas"].keys() - now["components"]["schemas"].keys():
            yield f"the schema {name}, which generated clients name, is gone"
        for path, item in then["paths"].items():
            for method in item.keys() - {"parameters"}:
                if later := now["paths"].get(path, {}).get(method):
                    yield from self._operation(item[method], later, f"{method} {path}")
                else:
                    yield f"{method} {path} is gone"

    def _operation(self, old, new, where):
        if old["operationId"] != new["operationId"]:
            yield f"{where} has another operationId"
        yield from self._schema(_parameters(old), _parameters(new), f"{where} ?", sent=True)
        bodies = [("body", old.get("requestBody", {}), new.get("requestBody", {}))]
        bodies += [(s, old["responses"][s], new["responses"].get(s)) for s in old["responses"]]
        for part, before, after in bodies:
            for kind, media in before.get("content", {}).items():
                later = (after or {}).get("content", {}).get(kind, {}).get("schema")
                yield from self._schema(media["schema"], later, f"{where} {part}", part == "body")

    def _schema(self, old, new, where, sent):
        """`sent` says whether clients send this, or read it."""
        if new is None:
            yield f"{where} is gone"
            return
        old, new = map(_resolved, self.documents, (old, new))
        if (pair := (id(old), id(new), sent)) in self.compared and "parameters" not in old:
            return
        self.compared.add(pair)
        # A document comes back as it was sent, so it lacks only what its own author left out.
        if sent or id(new) not in self.sent_too:
            yield from _constraints(old, new, where, sent)
        for name, inner in old.get("properties", {}).items():
            later = new.get("properties", {}).get(name)
            yield from self._schema(inner, later, f"{where}/{name}", sent)
        for keyword in "items", "additionalProperties":
            if isinstance(old.get(keyword), dict):
                yield from self._schema(old[keyword], new.get(keyword), f"{where}/*", sent)
        for keyword in "oneOf", "anyOf", "allOf":
            members = {_label(member): member for member in new.get(keyword, ())}
            for member in old.get(keyword, ()):
                label = _label(member)
                yield from self._schema(member, members.get(label), f"{where} {label}", sent)


def _sent_schemas(document):
    """The identities of the named schemas that some request holds."""
    schemas, found = document["components"]["schemas"], set()
    operations = [op for item in document["paths"].values() for op in item.values()]
    waiting = [op.get("requestBody") for op in operations if isinstance(op, dict)]
    while waiting:
        for name in set(re.findall(rf"{_SCHEMAS}(\w+)", str(waiting.pop()))) - found:
            found.add(name)
            waiting.append(schemas[name])
    return {id(schemas[name]) for name in found}


def _constraints(old, new, where, sent):
    narrow, wide = (old, new) if sent else (new, old)
    for name in {*wide.get("required", ())} - {*narrow.get("required", ())}:
        yield f"{where}/{name} is {'now required' if sent else 'no longer always given'}"
    if "type" in wide and not _types(narrow) <= _types(wide):
        yield f"{where} has another type"
    if sent and "enum" in new and not {*old.get("enum", [None])} <= {*new["enum"]}:
        yield f"{where} takes fewer values"
    for bound in _FLOORS + _CEILINGS if sent else ():
        sign = 1 if bound in _FLOORS else -1
        if bound in new and (bound not in old or sign * new[bound] > sign * old[bound]):
            yield f"{where} has a tighter {bound}"


def _parameters(operation):
    """As one schema, so that they are compared as a body's fields are."""
    given = operation.get("parameters", [])
    required = [each["name"] for each in given if each.get("required")]
    properties = {each["name"]: each["schema"] for each in given}
    return {"parameters": True, "properties": properties, "required": required}


def _resolved(document, schema):
    name = schema.get("$ref", "").removeprefix(_SCHEMAS)
    return document["components"]["schemas"][name] if name else schema


def _label(member):
    return member.get("$ref", "").removeprefix(_SCHEMAS) or str(member.get("type"))


def _types(schema):
    types = schema.get("type")
    return set(types) if isinstance(types, list) else {types}
