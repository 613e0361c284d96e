"""Matches that come and go on three replicas, which are reloaded, drained and killed under them."""

import contextlib
import json
import os
import random
import re
import shutil
import subprocess
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from programs import PATIENCE_SECONDS, ROOT, Server, program, wait_for
from remote_game import kill, metric
from sample_play import Brawl

RIOT = ROOT / "examples/riot"
MOST_NPCS = 24
# In a round, these happen in this order, at random ticks.
HAPPENINGS = ("join", "join", "reload", "kill", "join", "leave", "spoil", "drain", "vanish")


class Match(contextlib.AbstractContextManager):
    """One game, played through the SDK and, beside it, locally on the pack as it began."""

    def __init__(self, seed: int, addresses: list[str]) -> None:
        wait = ["--reconnect-timeout", PATIENCE_SECONDS, "--connect-timeout", PATIENCE_SECONDS]
        self.remote = self._start(seed, "--remote", ",".join(addresses), *wait)
        self._local = self._start(seed, RIOT)
        self._seed = seed
        self._game = Brawl(seed)
        self._ticks = 0
        self._last: dict = {}

    @staticmethod
    def _start(seed: int, *arguments: object) -> subprocess.Popen[str]:
        command = [str(part) for part in (program("wits"), "run", "--seed", seed, *arguments)]
        pipe = subprocess.PIPE
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8")

    def __exit__(self, *_: object) -> None:
        for process in (self.remote, self._local):
            with contextlib.suppress(BrokenPipeError), process:
                process.kill()

    def send(self) -> None:
        npcs = self._game.npcs
        gone = [npcs.pop(0) for _ in npcs[MOST_NPCS:]]
        tick = (
            self._game.next_tick(self._ticks, self._last)
            if self._ticks
            else self._game.first_tick()
        )
        tick["removed"] = tick.get("removed", []) + gone
        self._ticks += 1
        for process in (self.remote, self._local):
            print(json.dumps(tick), file=process.stdin, flush=True)

    def receive(self) -> None:
        got, self._last = (self._decisions(process) for process in (self.remote, self._local))
        assert got == self._last, f"seed {self._seed}, tick {self._ticks}: {got} != {self._last}"

    @staticmethod
    def _decisions(process: subprocess.Popen[str]) -> dict:
        """Without what tells of the edits, which change only the pack's version."""
        line = process.stdout.readline()
        assert line, f"{process.args} ended"
        decisions = json.loads(line)
        del decisions["revision"]
        notices = decisions.get("notices", [])
        return decisions | {"notices": [n for n in notices if "by name" not in n["message"]]}

    def leave(self) -> None:
        rest, _ = self.remote.communicate(timeout=PATIENCE_SECONDS)
        assert (self.remote.returncode, rest) == (0, ""), "a tick was answered twice"


@dataclass
class Usage:
    kilobytes: int
    threads: int
    descriptors: int

    @staticmethod
    def of(process: subprocess.Popen) -> "Usage":
        status = Path(f"/proc/{process.pid}/status").read_text()
        memory, threads = (
            int(re.search(rf"{key}:\s*(\d+)", status)[1]) for key in ("RssAnon", "Threads")
        )
        # The fewest, as the socket of a request just answered may take a moment to close.
        descriptors = []
        for _ in range(10):
            descriptors.append(len(os.listdir(f"/proc/{process.pid}/fd")))
            time.sleep(0.03)
        return Usage(memory, threads, min(descriptors))


# gRPC keeps a few threads, each with its memory, for a while after it needs them.
SLACK = Usage(kilobytes=2048, threads=2, descriptors=0)


def growth(history: list[Usage]) -> list[str]:
    """What stayed higher all through the last quarter than it ever was in the second."""
    quarter = len(history) // 4
    early, late = history[quarter : 2 * quarter], history[-quarter:]
    return [
        name
        for name, slack in vars(SLACK).items()
        if min(vars(each)[name] for each in late) > max(vars(each)[name] for each in early) + slack
    ]


class Soak(contextlib.AbstractContextManager):
    """One replica, the keeper, lives throughout. So do two matches: one that stays on it, and one
    that knows only the other two replicas, and so has to move in every round."""

    def __init__(self, folder: Path) -> None:
        self.pack = Path(shutil.copytree(RIOT, folder / "riot"))
        self.counts: Counter[str] = Counter()
        self.history: dict[str, list[Usage]] = {"replica": [], "SDK": []}
        self._random = random.Random(1)
        self._manifest = (self.pack / "pack.yaml").read_text(encoding="utf-8")
        self.keeper: Server | None = None
        self._victims: list[Server] = []
        self._lasting: list[Match] = []
        self._passing: list[Match] = []

    def start(self) -> None:
        self.keeper = Server(self.pack)
        self._victims += (Server(self.pack) for _ in range(2))
        self._lasting.append(Match(1, [self.keeper.address]))
        self._lasting.append(Match(2, [victim.address for victim in self._victims]))

    def __exit__(self, *_: object) -> None:
        for each in filter(None, [*self._passing, *self._lasting, *self._victims, self.keeper]):
            each.__exit__()

    def play_round(self, ticks: int, tick_seconds: float) -> None:
        happenings = dict(
            zip(
                sorted(self._random.sample(range(ticks - 1), len(HAPPENINGS))),
                HAPPENINGS,
                strict=True,
            )
        )
        for tick in range(ticks):
            matches = self._lasting + self._passing
            for match in matches:
                match.send()
            # Replicas go while ticks are on their way, and games between ticks.
            happening = happenings.get(tick)
            if happening in ("kill", "drain"):
                self._happen(happening)
            for match in matches:
                match.receive()
            if happening not in (None, "kill", "drain"):
                self._happen(happening)
            self.counts["tick"] += len(matches)
            time.sleep(tick_seconds)
        while self._passing:
            self._happen("leave")
        wait_for(lambda: metric(self.keeper, "wits_sessions") == 1, "the sessions to close")
        self.history["replica"].append(Usage.of(self.keeper.process))
        self.history["SDK"].append(Usage.of(self._lasting[1].remote))

    def _happen(self, happening: str) -> None:
        self.counts[happening] += 1
        getattr(self, f"_{happening}")()

    def _join(self) -> None:
        first = self._random.choice(self._victims)
        self._passing.append(Match(2 + self.counts["join"], [first.address, self.keeper.address]))

    def _leave(self) -> None:
        with self._passing.pop(0) as match:
            match.leave()

    def _vanish(self) -> None:
        self._passing.pop(0).__exit__()

    def _reload(self) -> None:
        self._edit(
            self._manifest.replace("version: 2", f"version: {2 + self.counts['reload']}"), "ok"
        )

    def _spoil(self) -> None:
        """An edit with an error, and then its undoing, since a replica cannot start on it."""
        good = (self.pack / "pack.yaml").read_text(encoding="utf-8")
        self._edit(good + "facts: [\n", "failed")
        self._save(good)

    def _edit(self, manifest: str, result: str) -> None:
        series = f'wits_reloads_total{{result="{result}"}}'
        before = metric(self.keeper, series)
        self._save(manifest)
        wait_for(lambda: metric(self.keeper, series) > before, "the reload")

    def _save(self, manifest: str) -> None:
        (self.pack / ".draft").write_text(manifest, encoding="utf-8")
        (self.pack / ".draft").replace(self.pack / "pack.yaml")

    def _kill(self) -> None:
        with self._busiest_victim() as victim:
            kill(victim)

    def _drain(self) -> None:
        with self._busiest_victim() as victim:
            assert victim.stop() == 0, victim.output()

    @contextlib.contextmanager
    def _busiest_victim(self):
        """Starts another at its address afterwards."""
        victim = max(self._victims, key=lambda each: metric(each, "wits_sessions"))
        self.counts["move"] += int(metric(victim, "wits_sessions"))
        self._victims.remove(victim)
        with victim:
            yield victim
        self._victims.append(Server(self.pack, "--listen", victim.address))

    def report(self) -> str:
        lines = [", ".join(f"{what}: {count}" for what, count in sorted(self.counts.items()))]
        for name, history in self.history.items():
            for index in sorted({(len(history) - 1) * quarter // 4 for quarter in range(5)}):
                lines.append(f"{name} after round {index + 1}: {history[index]}")
        return "\n".join(lines)
