"""A process is killed while it mends a fight. The client's retry then mends it exactly once."""

import json
import signal
import subprocess
import sys

import pytest

from tests.support.campaigns import audit, ready_to_fight
from tests.support.clients import keyed
from tests.support.servers import environment

_KILLED_AFTER = """
import os, pkgutil, signal, sys
from service import create_app

step, url, command, key = sys.argv[1:]
client = create_app().test_client()
module, name = pkgutil.resolve_name(step.partition(":")[0]), step.partition(":")[2]
real = getattr(module, name)
setattr(module, name, lambda *given: (real(*given), os.kill(os.getpid(), signal.SIGKILL)))
client.post(url, data=command, headers={"Authorization": f"Bearer {key}", "Idempotency-Key": "1"})
"""
STEPS = {False: "service.storage.logs:save", True: "service.operations.logs.playing:announce"}


@pytest.mark.parametrize("committed", [False, True])
@pytest.mark.parametrize("type", ["call_off", "correct_fight"])
def test_a_kill_leaves_all_or_nothing(database_url, start_app, type, committed):
    owner = keyed(start_app(database_url))
    campaign = ready_to_fight(owner)
    fight, url = campaign.fight(), f"{campaign.url}/commands"
    command, lines = {"type": type, "fight": fight.created["id"]}, ["refunded", "refunded"]
    if type == "correct_fight":
        fight.do({"type": "end_game", "winners": ["red"]})
        command["winners"], lines = ["blue"], ["reversed", "won"]
    before = len(campaign.ledger())
    arguments = STEPS[committed], url, json.dumps(command), owner.secret
    env = environment(GRAVLINE_DATABASE_URL=database_url)
    died = subprocess.run([sys.executable, "-c", _KILLED_AFTER, *arguments], env=env, timeout=120)
    assert died.returncode == -signal.SIGKILL
    assert [line["type"] for line in campaign.ledger()[before:]] == lines * committed
    over = owner.get(fight.url)["status"] == "finished"
    assert over == (campaign.view["fights"][0]["status"] != "playing")
    answer = owner.post(url, data=json.dumps(command).encode(), headers={"Idempotency-Key": "1"})
    assert [event["type"] for event in answer["events"] if "amount" in event] == lines
    assert [line["type"] for line in campaign.ledger()[before:]] == lines
    assert owner.get(fight.url)["status"] == "finished"
    audit(campaign.view, campaign.ledger())
