import os
import re

import pytest
import requests
import schemathesis
from hypothesis import Phase, given, settings
from schemathesis.checks import CHECKS, load_all_checks

from tests.support import contract
from tests.support.logs import SETUPS, start
from tests.support.routes import example
from tests.support.servers import ROOT

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 8))
load_all_checks()
CONFORMANCE = CHECKS.get_by_names(
    [
        "not_a_server_error",
        "status_code_conformance",
        "content_type_conformance",
        "response_schema_conformance",
    ]
)


def test_openapi_yaml_is_what_the_code_generates(anyone):
    same = anyone.send("GET", "/openapi.yaml").data == (ROOT / "openapi.yaml").read_bytes()
    assert same, "Run `make openapi`."


def test_the_document_is_valid_openapi_3_1():
    assert contract.spec()["openapi"] == "3.1.0"
    schemathesis.openapi.from_dict(contract.spec()).validate()


@pytest.mark.parametrize("operation_id", contract.operations())
def test_every_operation_has_a_summary_and_every_body_an_example(operation_id):
    operation = contract.operations()[operation_id][2]
    assert operation["summary"]
    if "requestBody" in operation and not operation_id.startswith("import_"):
        assert example(operation_id)


@pytest.mark.parametrize(
    "path", ["Game/status", "Game/role", "LogSummary/kind", "Credential/role", "Webhook/status"]
)
def test_closed_sets_of_words_in_answers_are_enums(path):
    schema, field = path.split("/")
    assert len(contract.spec()["components"]["schemas"][schema]["properties"][field]["enum"]) > 2


def test_swagger_ui_comes_from_local_files(server):
    page = requests.get(f"{server.url}/docs", timeout=30).text
    addresses = re.findall(r'(?:src=|href=|url: )"([^"]+)"', page)
    assert len(addresses) == 4
    for address in addresses:
        assert requests.get(f"{server.url}/{address}", timeout=30).status_code == 200


@pytest.fixture(scope="module")
def api(app):
    schema = schemathesis.openapi.from_dict(contract.spec())
    schema.app = app
    return schema


@pytest.mark.parametrize("operation_id", contract.operations())
def test_schemathesis_finds_no_500_and_no_answer_outside_the_spec(api, owner, operation_id):
    method, path, _ = contract.operations()[operation_id]
    kind = next((kind for kind in SETUPS if path.startswith(f"/v1/{kind}s/")), None)
    real = {"id": start(owner, kind).created["id"], "unit": "r1"} if kind else {}
    operation, modes = api[path][method], schemathesis.GenerationMode

    @settings(max_examples=EXAMPLES, phases=[Phase.generate])
    @given(operation.as_strategy(modes.POSITIVE) | operation.as_strategy(modes.NEGATIVE))
    def send(case):
        case.path_parameters = {k: real.get(k, v) for k, v in (case.path_parameters or {}).items()}
        if isinstance(case.query, dict):
            case.query.pop("wait", None)
        # In process, schemathesis cannot unzip.
        headers = {"Authorization": f"Bearer {owner.secret}", "Accept-Encoding": "identity"}
        case.call_and_validate(headers=headers, checks=CONFORMANCE)

    send()
