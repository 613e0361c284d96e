"""A small pack for the studio's tests, and calls of its routes."""

import http.client
import json
from pathlib import Path

from programs import PATIENCE_SECONDS, Server

GUARDS = """\
# The guards of the north gate.
format: 1
name: gate
constants: {far: 1000}
world:
  alarm: bool
facts:
  health: {type: number, range: [0, 100], default: 100}
  enemy: entity
behaviors:
  attack:       # Whoever is near.
    targets: enemy
    considerations:
      - {input: target.distance, range: [0, far], curve: inverse_linear}  # Nearer is better.

  # Bravery is all very well.
  flee: {when: health < 20, weight: 2}
  patrol: {weight: 0.1}
archetypes:
  guard: {behaviors: [attack, flee, patrol]}
  player: {}
rules:
  hello: {concept: TLK_HELLO, lines: Good day.}
  hello_hurt: {concept: TLK_HELLO, when: health < 50, lines: Help me.}
"""

HELLO = {"hello": {"seed": 1}}
# It attacks with a score of 0.8.
DUEL = {
    "entities": [
        {"id": 1, "archetype": "guard", "facts": {"enemy": 2}},
        {"id": 2, "archetype": "player", "facts": {"x": 200}},
    ]
}


def write_pack(folder: Path, text: str | bytes = GUARDS) -> Path:
    """Returns the path of its pack.yaml."""
    folder.mkdir(parents=True, exist_ok=True)
    manifest = folder / "pack.yaml"
    manifest.write_bytes(text if isinstance(text, bytes) else text.encode())
    return manifest


def send(
    server: Server, path: str, body: bytes = b"{}", method: str = "POST", **headers: str
) -> tuple[int, str, http.client.HTTPMessage]:
    """One request to the admin port. In a header's name, `_` stands for `-`."""
    connection = http.client.HTTPConnection(
        server.admin.removeprefix("http://"), timeout=PATIENCE_SECONDS
    )
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    try:
        connection.request(method, path, body, {"Content-Type": "application/json"} | named)
        response = connection.getresponse()
        return response.status, response.read().decode(), response.headers
    finally:
        connection.close()


def attempt(server: Server, route: str, /, **request: object) -> tuple[int, str]:
    return send(server, f"/studio/{route}", json.dumps(request).encode())[:2]


def ask(server: Server, route: str, /, **request: object) -> dict:
    status, text = attempt(server, route, **request)
    assert status == 200, text
    return json.loads(text)
