"""The documents that ship with Gravline, one JSON file each under data/."""

from functools import cache
from importlib.resources import files
from typing import TypeVar

from service.formats.documents.document import Document, DocumentKind
from service.formats.schema import read_json

T = TypeVar("T")


@cache
def built_ins(kind: DocumentKind[T]) -> dict[str, Document[T]]:
    """By id, which is the file's name."""
    folder = files("service") / "data" / kind.collection
    paths = sorted(folder.iterdir(), key=lambda path: path.name) if folder.is_dir() else []
    return {p.name.removesuffix(".json"): kind.read(read_json(p.read_bytes())) for p in paths}
