"""Storing the map in another program's file."""

from service.formats.documents.document import Document
from service.formats.documents.maps import MAP
from service.formats.map_files.assembly import read_map_file
from service.formats.map_files.map_file import ImportOptions
from service.formats.map_files.survey import survey_map_file
from service.json_values import Json
from service.operations.accounts.access import Caller
from service.operations.documents import documents
from service.operations.runtime import costs, prices
from service.operations.runtime.retries import Retry
from service.operations.service import Service
from service.rules.terrain import HexMap


def import_map(
    service: Service, caller: Caller, file: bytes, options: ImportOptions, retry: Retry | None
) -> Json:
    def read() -> tuple[Document[HexMap], Json]:
        costs.charge(prices.checking(len(file)))
        document, warnings = read_map_file(file, options, _charge)
        return document, {"warnings": warnings}

    return documents.create(service, caller, MAP, read, retry)


def survey(file: bytes, options: ImportOptions) -> Json:
    costs.charge(prices.checking(len(file)))
    return survey_map_file(file, options, _charge)


def _charge(pieces: int) -> None:
    costs.charge(prices.unpacking(pieces))
