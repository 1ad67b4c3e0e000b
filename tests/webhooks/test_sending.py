"""The address guard and an attempt's limits, with the stubbed resolver and socket of conftest."""

import logging
import ssl
import subprocess
import time
from itertools import repeat

import aiohttp.connector
import pytest

from service.operations.webhooks import sending
from service.operations.webhooks.addresses import is_public
from tests.support.receivers import receiving
from tests.support.servers import free_port

# From IANA's registries of special-purpose addresses.
NOT_PUBLIC = [
    *("0.0.0.0", "10.1.2.3", "100.64.0.1", "127.0.0.1", "127.8.9.1", "169.254.1.1", "172.16.0.1"),
    *("192.0.0.100", "192.0.2.1", "192.88.99.1", "192.168.1.1", "198.18.0.1", "224.0.0.1"),
    *("240.0.0.1", "255.255.255.255", "::", "::1", "::ffff:10.0.0.1", "::10.0.0.1", "fc00::1"),
    *("64:ff9b::a00:1", "64:ff9b:1::1", "2001::1", "2001:db8::1", "2002:a00:1::", "fe80::1"),
    *("fec0::1", "ff02::1", "3fff::1", "5f00::1"),
]
PUBLIC = ["11.22.33.44", "2a00:1:2::3"]


def tried(club, url):
    hook = club.hook(url)
    club.ask(hook, "test")
    club.deliver()
    return club.shown(hook)["last_attempt"]


def test_a_name_that_leads_to_no_public_address_is_never_connected_to(club_with, names, dialed):
    club = club_with("public")
    for address in NOT_PUBLIC:
        names["receiver.invalid"] = [address]
        assert tried(club, "https://receiver.invalid/")["outcome"] == "not_public", address
    assert dialed == []


def test_of_a_names_addresses_only_the_public_ones_are_tried(club_with, names, dialed):
    names["receiver.invalid"] = ["127.0.0.1", PUBLIC[0], "::1", PUBLIC[1]]
    assert tried(club_with("public"), "https://receiver.invalid/")["outcome"] != "delivered"
    assert set(dialed) == set(PUBLIC)
    assert all(map(is_public, PUBLIC))


def test_the_address_is_checked_at_each_attempt(club_with, names, dialed, receiver):
    club = club_with("public")
    hook = club.hook(f"https://receiver.invalid:{receiver.port}/")
    for address, outcome in [(PUBLIC[0], "unreachable"), ("127.0.0.1", "not_public")]:
        names["receiver.invalid"] = [address]
        club.ask(hook, "test")
        club.deliver()
        assert club.shown(hook)["last_attempt"]["outcome"] == outcome
    assert dialed == PUBLIC[:1]


@pytest.mark.parametrize("host", ["2130706433", "127.1", "0x7f.0.0.1", "0177.0.0.1"])
def test_loopback_in_another_spelling_is_not_reached(club_with, names, dialed, receiver, host):
    names[host] = ["127.0.0.1"]  # as the C library reads it
    outcome = tried(club_with("public"), f"https://{host}:{receiver.port}/")["outcome"]
    assert outcome in ("not_public", "unreachable")
    assert dialed == []


@pytest.mark.parametrize("origin", ["http://receiver.invalid", "https://127.0.0.1"])
def test_one_made_before_the_host_forbade_it_is_not_sent(club_with, names, dialed, origin):
    names["receiver.invalid"] = PUBLIC
    before = club_with("any")
    hook = before.hook(f"{origin}:{free_port()}")
    before.ask(hook, "test")
    club_with("public").deliver()
    assert before.shown(hook)["last_attempt"]["outcome"] == "not_public"
    assert dialed == []


def test_no_redirect_is_followed_and_no_proxy_is_used(club, receiver, monkeypatch):
    with receiving() as other:
        monkeypatch.setenv("http_proxy", other.url())
        receiver.answer = lambda _: (307, {"Location": other.url()}, b"")
        attempt = tried(club, receiver.url())
    assert attempt["text"] == "The receiver answered 307. Redirects are not followed."
    assert other.received == []


def test_https_needs_a_trusted_certificate_for_the_name(club, names, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    command += " -addext subjectAltName=DNS:receiver.invalid"
    subprocess.run([*command.split(), "-keyout", key, "-out", certificate], check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    names["receiver.invalid"] = names["other.invalid"] = ["127.0.0.1"]
    with receiving(tls=tls) as receiver:
        url = f"https://receiver.invalid:{receiver.port}/"
        assert tried(club, url)["outcome"] == "tls"
        trusting = ssl.create_default_context(cafile=certificate)
        monkeypatch.setattr(aiohttp.connector, "_SSL_CONTEXT_VERIFIED", trusting)
        assert tried(club, url)["outcome"] == "delivered"
        assert tried(club, url.replace("receiver", "other"))["outcome"] == "tls"


def test_an_answer_that_trickles_is_cut_off(club, receiver, monkeypatch):
    def trickle(_):
        yield b"HTTP/1.1 200 OK\r\nX-Slow: "
        while not receiver.closing.is_set():
            time.sleep(0.02)
            yield b"."

    monkeypatch.setattr(sending, "ATTEMPT_S", 0.3)
    receiver.answer = trickle
    assert tried(club, receiver.url())["outcome"] == "timeout"


@pytest.mark.parametrize("status", [200, 302, 429])
def test_an_endless_body_is_not_read(club, receiver, status):
    def endless(_):
        yield b"HTTP/1.1 %d Fine\r\nLocation: /\r\n\r\n" % status
        yield from repeat(b"x" * 65_536)

    receiver.answer = endless
    assert tried(club, receiver.url())["status"] == status


def test_no_failure_tells_or_logs_the_url_or_what_the_receiver_said(club, receiver, caplog):
    caplog.set_level(logging.DEBUG)
    receiver.answer = lambda _: [b"SSH-2.0-secret\r\n\r\n"]
    origins = receiver.url(""), f"http://127.0.0.1:{free_port()}", "https://unknown.invalid"
    attempts = [tried(club, f"{origin}/secret") for origin in origins]
    assert [attempt["outcome"] for attempt in attempts] == ["unreachable"] * 3
    assert "secret" not in f"{attempts}{caplog.text}"
