"""Tokens and certificates that are replaced, expire, or could never work."""

import os
import threading
import time

import grpc
import pytest
from certificates import DAY, Identity, issue, tls_flags
from deployment import BareStream
from programs import run, wait_for
from remote_game import RemoteGame, ended, kill, metric
from studio import send
from wire import connect

SERVER_EXPIRY = 'wits_certificate_expiry_seconds{certificate="server"}'
CA_EXPIRY = 'wits_certificate_expiry_seconds{certificate="client_ca"}'


def channel_to(server, trusted: Identity | None = None, own: Identity | None = None):
    """A connection of its own, and so a new handshake."""
    pems = [own.key, own.certificate] if own else []
    tls = trusted and grpc.ssl_channel_credentials(trusted.certificate, *pems)
    return connect(server.address, ("grpc.use_local_subchannel_pool", 1), tls=tls)


def admits(server, trusted=None, own=None, token=None) -> bool:
    with channel_to(server, trusted, own) as channel:
        return BareStream(channel, token).is_answered()


def readiness(server) -> int:
    return send(server, "/readyz", b"", "GET")[0]


def overwrite(path, text):
    path.write_text(text)


def rename_over(path, text):
    path.with_name("draft").write_text(text)
    path.with_name("draft").replace(path)


def swap_link(path, text):
    path.with_name("next").write_text(text)
    path.with_name("link").symlink_to("next")
    path.with_name("link").replace(path)


@pytest.mark.parametrize("replace", [overwrite, rename_over, swap_link])
def test_a_new_token_file_guards_both_ports_and_ends_no_match(serve, tmp_path, replace):
    (tmp_path / "tokens").write_text("old")
    server = serve("--token-file", tmp_path / "tokens")
    with channel_to(server) as channel:
        match = BareStream(channel, "old")
        assert match.is_answered()
        replace(tmp_path / "tokens", "new")
        wait_for(lambda: admits(server, token="new"), "the new token")
        assert not BareStream(channel, "old").is_answered()
        assert match.is_answered()
    for token, status in [("new", 200), ("old", 401)]:
        assert send(server, "/studio/status", Authorization=f"Bearer {token}")[0] == status


@pytest.mark.parametrize("text", [None, "", "two words"], ids=["deleted", "empty", "malformed"])
def test_a_bad_token_file_leaves_the_last_good_one(serve, tmp_path, text):
    tokens = tmp_path / "tokens"
    tokens.write_text("old")
    server = serve("--token-file", tokens)
    tokens.unlink()
    if text is not None:
        tokens.write_text(text)
    wait_for(lambda: metric(server, "wits_secrets_refused") == 1, "the refusal")
    server.wait_for_output("secret refused.*cannot use")
    assert admits(server, token="old")
    assert not admits(server)

    tokens.write_text("new")
    wait_for(lambda: metric(server, "wits_secrets_refused") == 0, "the mended file")
    assert admits(server, token="new")


def test_a_token_from_a_pipe_is_read_once(serve, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    threading.Thread(target=(tmp_path / "pipe").write_text, args=["only"], daemon=True).start()
    server = serve("--token-file", tmp_path / "pipe", *tls_flags(tmp_path, issue("old")))
    new = issue("new")
    tls_flags(tmp_path, new)
    wait_for(lambda: admits(server, new, token="only"), "the new certificate")
    assert metric(server, "wits_secrets_refused") == 0


def test_a_new_certificate_is_served_once_its_key_has_come_and_ends_no_match(serve, tmp_path):
    old, new = issue("old"), issue("new", valid=(-DAY, 90 * DAY))
    server = serve(*tls_flags(tmp_path, old))
    assert metric(server, SERVER_EXPIRY) == pytest.approx(30 * DAY, abs=600)
    with channel_to(server, old) as channel:
        match = BareStream(channel)
        assert match.is_answered()
        (tmp_path / "tls.crt").write_bytes(new.certificate)
        server.wait_for_output("secret refused.*not the key of")
        assert admits(server, old)

        (tmp_path / "tls.key").write_bytes(new.key)
        wait_for(lambda: metric(server, SERVER_EXPIRY) > 89 * DAY, "the new certificate")
        assert admits(server, new)
        assert not admits(server, old)
        assert match.is_answered()


def test_a_new_client_ca_decides_who_connects(serve, tmp_path):
    own, old, new = issue("wits"), issue("old"), issue("new", valid=(-DAY, 90 * DAY))
    (tmp_path / "ca").write_bytes(old.certificate)
    server = serve(*tls_flags(tmp_path, own), "--tls-client-ca", tmp_path / "ca")
    assert not admits(server, own, issue("game", by=new))
    lapsed = issue("lapsed", valid=(-2 * DAY, -DAY))
    (tmp_path / "ca").write_bytes(lapsed.certificate + new.certificate)
    wait_for(lambda: metric(server, CA_EXPIRY) > 89 * DAY, "the new authority")
    assert admits(server, own, issue("game", by=new))
    assert not admits(server, own, issue("game", by=old))
    assert not admits(server, own)


def test_a_match_moves_while_its_token_and_authorities_stand_beside_new_ones(serve, tmp_path):
    old, new = issue("old"), issue("new")
    (tmp_path / "game").mkdir()
    (tmp_path / "game/token").write_text("old")
    (tmp_path / "game/ca").write_bytes(old.certificate + new.certificate)
    own = ["--token-file", tmp_path / "game/token", "--tls-ca", tmp_path / "game/ca"]
    own += tls_flags(tmp_path / "game", issue("game", by=old))
    (tmp_path / "tokens").write_text("old")
    (tmp_path / "ca").write_bytes(old.certificate)
    flags = ["--token-file", tmp_path / "tokens", "--tls-client-ca", tmp_path / "ca"]
    flags += tls_flags(tmp_path, issue("wits", by=old))
    first, second = serve(*flags), serve(*flags)
    with RemoteGame([first, second], *own) as game:
        game.play([{"time": 1}])
        (tmp_path / "tokens").write_text("new\nold")
        (tmp_path / "ca").write_bytes(new.certificate + old.certificate)
        tls_flags(tmp_path, issue("wits", by=new))
        newcomer = issue("newcomer", by=new)
        wait_for(lambda: admits(second, new, newcomer, "new"), "the new secrets")
        kill(first)
        assert game.play([{"time": 2}])["time"] == 2


def test_a_match_whose_token_was_removed_goes_on_once_it_is_put_back(serve, tmp_path):
    for name, token in [("first", "old"), ("second", "new")]:
        (tmp_path / name).write_text(token)
    first, second = (serve("--token-file", tmp_path / name) for name in ("first", "second"))
    with RemoteGame([first, second], "--token-file", tmp_path / "first") as game:
        game.play([{"time": 1}])
        kill(first)
        wait_for(lambda: ended(second, "refused") > 0, "the refusal")
        (tmp_path / "second").write_text("new\nold")
        assert game.play([{"time": 2}])["time"] == 2


def test_an_expired_replacement_is_refused_and_an_early_one_waits(serve, tmp_path):
    old = issue("old")
    server = serve(*tls_flags(tmp_path, old))
    tls_flags(tmp_path, issue("lapsed", valid=(-2 * DAY, -DAY)))
    server.wait_for_output("secret refused.*expired at")
    assert admits(server, old)
    early = issue("early", valid=(3, DAY))
    tls_flags(tmp_path, early)
    wait_for(lambda: admits(server, early), "the certificate to become valid")


def test_a_replica_is_not_ready_from_the_expiry_until_the_renewal(serve, tmp_path):
    server = serve(*tls_flags(tmp_path, issue("old")))
    # A slow machine may look at a brief certificate only once it is too late.
    while metric(server, SERVER_EXPIRY) > DAY:
        tls_flags(tmp_path, issue("brief", valid=(-DAY, 4)))
        time.sleep(4)
    wait_for(lambda: readiness(server) == 503, "readiness to fail")
    assert metric(server, SERVER_EXPIRY) <= 0
    server.wait_for_output("has expired.*--tls-cert")

    new = issue("new")
    tls_flags(tmp_path, new)
    wait_for(lambda: readiness(server) == 200, "readiness to return")
    assert admits(server, new)


def chain(middle: Identity, cut: int | None = None) -> Identity:
    own = issue("wits", by=middle)
    return Identity(own.key, own.certificate + middle.certificate[:cut])


LAPSED = (-2 * DAY, -DAY)
UNUSABLE = {
    "the certificate expired at 2": lambda: issue("wits", valid=LAPSED),
    "the certificate is not valid before 2": lambda: issue("wits", valid=(DAY, 2 * DAY)),
    "certificate 2 expired": lambda: chain(issue("middle", by=issue("root"), valid=LAPSED)),
    "certificate 2 is damaged": lambda: chain(issue("middle", by=issue("root")), cut=300),
    "OpenSSL refuses it: ee key too small": lambda: issue("wits", key="rsa:512"),
    "OpenSSL refuses it: ca key too small": lambda: chain(issue("middle", key="rsa:512")),
    "its key usage does not allow a TLS server": lambda: issue(
        "wits", extension="extendedKeyUsage = clientAuth"
    ),
}


@pytest.mark.parametrize("cause", UNUSABLE)
def test_a_certificate_that_cannot_work_is_refused_with_the_cause(wits, tmp_path, cause):
    result = run(wits, "serve", "no-pack", *tls_flags(tmp_path, UNUSABLE[cause]()))
    assert result.returncode == 1
    assert f"tls.crt: {cause}" in result.stderr


def test_so_are_a_client_ca_and_a_games_own_certificate(wits, server, tmp_path):
    lapsed = issue("lapsed", valid=LAPSED)
    (tmp_path / "ca").write_bytes(lapsed.certificate)
    flags = [*tls_flags(tmp_path, issue("wits")), "--tls-client-ca", tmp_path / "ca"]
    assert "ca: the certificate expired" in run(wits, "serve", "no-pack", *flags).stderr
    result = run(wits, "run", "--remote", server.address, *tls_flags(tmp_path, lapsed))
    assert "tls.crt: the certificate expired" in result.stderr
