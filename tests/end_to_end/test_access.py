"""Tokens and certificates: who gets an answer, and who gets nothing."""

import json
import re
from pathlib import Path

import grpc
import pytest
from deployment import output_of
from programs import PATIENCE_SECONDS, Server, run, tool
from remote_game import RemoteGame, ended, kill
from sample_play import as_lines
from wire import connect, encode

TOKEN = "right-3f9a1c7e5b"
NEXT_TOKEN = "next-8d2b6e4a0c"
WRONG_TOKEN = "wrong-3f9a1c7e5b"

EXPLAIN = {"id": 1, "ticks": [{"entities": [{"id": 1, "archetype": "thug"}]}]}
# The requests that get each method to answer.
CALLS = {
    "wits.v1.DecisionService/Play": [b"\x0a\x00", b"\x12\x00"],
    "wits.v1.DecisionService/Match": [b""],
    "wits.v1.DecisionService/Explain": [encode("ExplainRequest", EXPLAIN)],
    "grpc.health.v1.Health/Check": [b""],
    "grpc.health.v1.Health/Watch": [b""],
    "grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo": [b"\x3a\x00"],
}
# Only newer versions of gRPC have it.
NEWER_CALLS = {"grpc.reflection.v1.ServerReflection/ServerReflectionInfo": [b"\x3a\x00"]}


def outcomes(channel, authorization=None, calls=CALLS):
    """For each method, whether it was answered, or else the status."""
    metadata = [] if authorization is None else [("authorization", authorization)]
    results = set()
    for method, requests in calls.items():
        call = channel.stream_stream(f"/{method}")
        replies = call(iter(requests), timeout=PATIENCE_SECONDS, metadata=metadata)
        try:
            next(replies)
            results.add("answered")
            replies.cancel()
        except grpc.RpcError as error:
            results.add(error.code().name)
    return results


@pytest.fixture(scope="module")
def secrets(tmp_path_factory) -> Path:
    """A folder with tokens, and NAME.crt and NAME.key for a CA, those it signed and a stranger."""
    folder = tmp_path_factory.mktemp("secrets")
    (folder / "tokens").write_bytes(f"\ufeff{TOKEN}\r\n\r\n  {NEXT_TOKEN}".encode())
    (folder / "wrong").write_text(WRONG_TOKEN)
    for name in ("ca", "server", "game", "stranger"):
        request = ["req", "-x509", "-nodes", "-subj", f"/CN={name}"]
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"]
        files = ["-keyout", folder / f"{name}.key", "-out", folder / f"{name}.crt"]
        if name in ("server", "game"):
            request += ["-CA", folder / "ca.crt", "-CAkey", folder / "ca.key"]
            request += ["-addext", "subjectAltName=DNS:localhost,DNS:wits.test"]
        output_of(tool("openssl"), *request, *key, *files)
    return folder


def identity(secrets, name):
    return ["--tls-cert", secrets / f"{name}.crt", "--tls-key", secrets / f"{name}.key"]


def strict_flags(secrets):
    checks = ["--tls-client-ca", secrets / "ca.crt", "--token-file", secrets / "tokens"]
    return identity(secrets, "server") + checks


def game_flags(secrets):
    trust = ["--tls-ca", secrets / "ca.crt", "--tls-server-name", "wits.test"]
    return [*identity(secrets, "game"), *trust, "--token-file", secrets / "tokens"]


def by_name(server):
    return server.address.replace("127.0.0.1", "localhost")


@pytest.fixture(scope="module")
def guarded(secrets):
    with Server("--token-file", secrets / "tokens") as server:
        yield server


def test_the_calls_above_are_all_that_the_server_has(guarded):
    grpcurl = [tool("grpcurl"), "-plaintext", "-H", f"authorization: Bearer {TOKEN}"]
    methods = set()
    for service in output_of(*grpcurl, guarded.address, "list").split():
        methods.update(output_of(*grpcurl, guarded.address, "list", service).split())
    newer = {name: each for name, each in NEWER_CALLS.items() if name.replace("/", ".") in methods}
    assert methods == {method.replace("/", ".") for method in CALLS | newer}
    with connect(guarded.address) as channel:
        assert outcomes(channel, calls=CALLS | newer) == {"UNAUTHENTICATED"}


@pytest.mark.parametrize("header", [f"Bearer {TOKEN}", f"bearer {NEXT_TOKEN}"])
def test_any_token_in_the_file_opens_every_method(guarded, header):
    with connect(guarded.address) as channel:
        assert outcomes(channel, header) == {"answered"}


@pytest.mark.parametrize(
    "header",
    [None, "", "Bearer", "Bearer ", TOKEN, f"Basic {TOKEN}"]
    + [f"Bearer {token}" for token in (WRONG_TOKEN, TOKEN[:-1], TOKEN + "0", TOKEN.upper())],
)
def test_a_wrong_or_missing_token_gets_nothing_and_is_not_logged(guarded, header):
    before = ended(guarded, "refused")
    with connect(guarded.address) as channel:
        assert outcomes(channel, header) == {"UNAUTHENTICATED"}
    assert ended(guarded, "refused") == before + 1
    assert not re.search("3f9a1c7e5|8d2b6e4a0", guarded.output() + guarded.get("/metrics"), re.I)


def test_probes_need_no_token(guarded):
    assert guarded.get("/healthz") == guarded.get("/readyz") == "ok\n"


def test_only_a_certificate_from_the_ca_opens_any_method(serve, secrets):
    server = serve(*identity(secrets, "server"), "--tls-client-ca", secrets / "ca.crt")

    def outcomes_with(*names):
        pems = [(secrets / name).read_bytes() for name in ("ca.crt", *names)]
        with connect(by_name(server), tls=grpc.ssl_channel_credentials(*pems)) as channel:
            return outcomes(channel)

    assert outcomes_with("game.key", "game.crt") == {"answered"}
    assert outcomes_with("stranger.key", "stranger.crt") == {"UNAVAILABLE"}
    assert outcomes_with() == {"UNAVAILABLE"}
    with connect(server.address) as channel:
        assert outcomes(channel) == {"UNAVAILABLE"}


def test_a_match_fails_over_with_a_certificate_and_a_token(serve, secrets):
    servers = [serve(*strict_flags(secrets)) for _ in range(2)]
    with RemoteGame(servers, *game_flags(secrets)) as game:
        game.play([{"time": 5}])
        kill(servers[0])
        assert game.play([{"time": 1}])["time"] == 5, "the clock should have come along"


def test_the_load_test_takes_the_same_flags(loadtest, serve, secrets):
    target = ["--target", serve(*strict_flags(secrets)).address]
    load = ["--npcs", 10, "--hz", 10, "--seconds", 0.3, "--timeout", 60, "--json"]
    summary = json.loads(output_of(loadtest, *target, *load, *game_flags(secrets)))
    assert (summary["ticks"], summary["errors"]) == (3, 0)


def test_a_game_checks_who_the_server_is(wits, serve, secrets):
    server = serve(*identity(secrets, "server"))
    ca = ["--tls-ca", secrets / "ca.crt"]
    assert output_of(wits, "run", "--remote", by_name(server), *ca) == ""
    for address, flags in [
        (by_name(server), ["--tls-ca", secrets / "stranger.crt"]),
        (by_name(server), ["--tls"]),
        (by_name(server), []),
        (server.address, ca),
    ]:
        result = run(wits, "run", "--remote", address, *flags, "--connect-timeout", "300ms")
        assert result.returncode == 1
        assert "cannot connect" in result.stderr
    assert server.output().count("session opened") == 1


def test_a_game_is_told_that_its_token_is_wrong(wits, guarded, secrets):
    command = [wits, "run", "--remote", guarded.address, "--token-file", secrets / "wrong"]
    result = run(*command, stdin=as_lines([{}]))
    assert (result.returncode, result.stdout) == (1, "")
    assert "UNAUTHENTICATED" in result.stderr
    assert WRONG_TOKEN not in result.stderr


@pytest.mark.parametrize("flag", ["--listen", "--admin"])
@pytest.mark.parametrize("host", ["0.0.0.0", "[::]", "128.0.0.1", "127.0.0.1.test"])
def test_going_beyond_loopback_needs_authentication_or_a_flag(wits, secrets, tmp_path, flag, host):
    # With no pack to load it stops before it listens, whatever the flags.
    command = [wits, "serve", tmp_path / "absent", flag, f"{host}:0"]
    for not_enough in ([], identity(secrets, "server")):
        result = run(*command, *not_enough)
        assert result.returncode == 2
        assert re.search(f"{flag} .*--allow-unauthenticated", result.stderr)
    for enough in (
        ["--allow-unauthenticated"],
        ["--token-file", secrets / "tokens"],
        [*identity(secrets, "server"), "--tls-client-ca", secrets / "ca.crt"],
    ):
        result = run(*command, *enough)
        assert result.returncode == 1
        assert "absent" in result.stderr


@pytest.mark.parametrize(
    ("flags", "status", "complaint"),
    [
        ("--token-file absent", 1, "absent: No such file"),
        ("--token-file .", 1, "Is a directory"),
        ("--token-file /dev/null", 1, "no token"),
        ("--token-file /dev/zero", 1, "larger than"),
        ("--token-file game.key", 1, "line 1 is not a token"),
        ("--tls-cert tokens --tls-key game.key", 1, "tokens: it holds no PEM certificate"),
        ("--tls-cert game.crt --tls-key tokens", 1, "tokens: it holds no PEM private key"),
        ("--tls-cert game.crt --tls-key ca.key", 1, "not the key of game.crt"),
        ("--tls-cert game.crt --tls-key game.key --tls-client-ca wrong", 1, "no PEM certificate"),
        ("--tls-cert game.crt", 2, "--tls-key"),
        ("--tls-client-ca ca.crt", 2, "--tls-cert"),
    ],
)
def test_an_unusable_secret_is_named_but_not_quoted(wits, secrets, flags, status, complaint):
    result = run(wits, "serve", "no-pack", *flags.split(), cwd=secrets)
    assert result.returncode == status
    assert complaint in result.stderr
    assert not re.search("3f9a1c7e5b|BEGIN", result.stderr)
