"""A real server's worker sends to the receiver of docs/clients.md."""

import re
import subprocess
import sys

import requests

from tests.support.logs import ROLLS, SETUPS
from tests.support.servers import ROOT, environment, eventually, free_port, serving


def test_the_docs_receiver_prints_each_event_and_refuses_a_forgery(database_url, tmp_path):
    [code] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/clients.md").read_text(), re.S)
    (tmp_path / "receiver.py").write_text(code)
    port, printed = free_port(), tmp_path / "printed"
    url = f"http://127.0.0.1:{port}/"
    with (
        serving(database_url, GRAVLINE_WEBHOOKS="any", GRAVLINE_LOG_LEVEL="debug") as server,
        requests.Session() as club,
        printed.open("w") as output,
    ):
        club.headers["Authorization"] = f"Bearer {server.new_key()}"

        def post(path, body):
            return club.post(f"{server.url}/v1{path}", json=body, timeout=60).json()

        id = post("/campaigns", SETUPS["campaign"])["id"]
        hook = post("/webhooks", {"url": url, "campaign": id})
        command = [sys.executable, "-m", "flask", "--app", "receiver", "run", "--port", str(port)]
        env = environment(SECRET=hook["secret"])
        with subprocess.Popen(command, cwd=tmp_path, env=env, stdout=output) as receiver:
            try:
                answers = [post(f"/campaigns/{id}/commands", ROLLS["campaign"]) for _ in range(3)]
                told = "".join(f"{e['text']}\n" for answer in answers for e in answer["events"])
                eventually(lambda: printed.read_text().endswith(told))
                assert requests.post(url, json={"type": "events"}, timeout=60).status_code == 401
            finally:
                receiver.terminate()
        log = server.log.read_text()
    assert url not in log
    assert hook["secret"] not in log
