"""A gRPC client made from the .proto files alone, as a game in another language would have."""

import contextlib
import queue
import subprocess
import tempfile
from pathlib import Path

import grpc
from google.protobuf import descriptor_pb2, json_format, message_factory
from programs import PATIENCE_SECONDS, ROOT


def load_messages() -> dict[str, type]:
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "descriptors"
        command = ["protoc", "--include_imports", f"-o{out}", "wits/v1/service.proto"]
        subprocess.run(command, cwd=ROOT / "proto", check=True)
        files = descriptor_pb2.FileDescriptorSet.FromString(out.read_bytes())
    return message_factory.GetMessages(files.file)


MESSAGES = load_messages()


def encode(name: str, fields: dict) -> bytes:
    return json_format.ParseDict(fields, MESSAGES[f"wits.v1.{name}"]()).SerializeToString()


def decode(name: str, data: bytes) -> dict:
    return json_format.MessageToDict(MESSAGES[f"wits.v1.{name}"].FromString(data))


def as_replies(decisions: list[dict]) -> list[dict]:
    """As Python's protobuf gives them, which writes floats with fewer digits."""
    return [decode("Decisions", encode("Decisions", each)) for each in decisions]


def connect(
    address: str, *options: tuple[str, int], tls: grpc.ChannelCredentials | None = None
) -> grpc.Channel:
    options = [("grpc.enable_http_proxy", 0), *options]
    if tls:
        return grpc.secure_channel(address, tls, options)
    return grpc.insecure_channel(address, options)


def call(address: str, method: str, request: bytes) -> bytes:
    with connect(address) as channel:
        return channel.unary_unary(method)(request, timeout=PATIENCE_SECONDS)


def match(address: str, facts: dict) -> dict:
    request = encode("MatchRequest", {"facts": facts})
    return decode("MatchResponse", call(address, "/wits.v1.DecisionService/Match", request))


class Stream(contextlib.AbstractContextManager):
    """One Play call. Requests are bytes, or dictionaries in protobuf's JSON form."""

    def __init__(self, address: str, *requests: dict | bytes, options: tuple = ()) -> None:
        self._channel = connect(address, *options)
        self._requests: queue.SimpleQueue = queue.SimpleQueue()
        play = self._channel.stream_stream("/wits.v1.DecisionService/Play")
        self._call = play(iter(self._requests.get, None), timeout=PATIENCE_SECONDS)
        self.send(*requests)

    def __exit__(self, *_: object) -> None:
        self._requests.put(None)
        self._channel.close()

    def send(self, *requests: dict | bytes) -> None:
        for request in requests:
            is_bytes = isinstance(request, bytes)
            self._requests.put(request if is_bytes else encode("PlayRequest", request))

    def receive(self) -> dict:
        return decode("PlayResponse", next(self._call))

    def decide(self, tick: dict) -> dict:
        self.send({"tick": tick})
        return self.receive()["decisions"]

    def status(self) -> tuple[str, str]:
        """Waits for the server to end the stream, and returns the code's name and the message."""
        with contextlib.suppress(grpc.RpcError):
            list(self._call)
        return self._call.code().name, self._call.details() or ""

    def cancel(self) -> None:
        self._call.cancel()

    def finish(self) -> tuple[str, str]:
        self._requests.put(None)
        return self.status()


def packed(ticks: list[dict]) -> list[dict]:
    """The same ticks, with their entities' facts in columns."""
    names: dict[str, int] = {}

    def place(value: object) -> tuple[str, object]:
        if isinstance(value, bool):
            return "flags", value
        if isinstance(value, int | float):
            return "numbers", value
        if not isinstance(value, str):
            return "values", value
        if value.isdigit():
            return "entities", value
        return "symbols", names.setdefault(value, len(names))

    result = []
    for tick in ticks:
        known = len(names)
        entities = tick.get("entities", [])
        columns: dict[tuple[str, str], dict] = {}
        for row, entity in enumerate(entities):
            for name, value in entity.get("facts", {}).items():
                key = names.setdefault(name, len(names))
                kind, item = place(value)
                column = columns.setdefault((name, kind), {"key": key, "rows": [], kind: []})
                column["rows"].append(row)
                column[kind].append(item)
        for column in columns.values():
            if len(column["rows"]) == len(entities):
                del column["rows"]
        result.append(
            tick
            | {
                "entities": [e | {"facts": {}} for e in entities if e.keys() - {"id", "facts"}],
                "names": list(names)[known:],
                "ids": [entity["id"] for entity in entities],
                "columns": list(columns.values()),
            }
        )
    return result
