"""Plays a match with what version 2 of the C ABI adds: `c_editor.py LIBRARY <job.json`.

A job is c_player.py's. A tick may also have `explain`, a list of ids each with a why-not, and
`reload`, a pack to take first. With `ahead`, all ticks are submitted before any is polled.
"""

import ctypes
import json
import sys
from ctypes import POINTER, byref

import c_player
from c_player import FOREVER, f64, handle, lists, raw, show, struct, text, u64


def grown(first, **fields):
    return struct(**dict(first._fields_), **fields)


Explanation = struct(id=u64, why_not=text, text=text, json=text, error=text)
Decisions = grown(c_player.Decisions, **lists(explanation=Explanation))
c_player.ABI = 2
c_player.Match = grown(c_player.Match, language=text, name=text, record=text, max_record_bytes=u64)
c_player.Status = grown(c_player.Status, round_trip=f64, match=text)

MERGED = 2


class Editor(c_player.Player):
    def reload(self, path):
        pack = handle()
        self.library.wits_pack_from_disk(2, raw(path), byref(pack))
        result = self.library.wits_reload(self.client, pack)
        self.library.wits_pack_destroy(pack)
        return [result, self.error() if result else ""]

    def submit(self, tick):
        """Returns how many answers that adds."""
        self.describe(tick)
        for id, why_not in tick.get("explain", []):
            self.call("explain", u64(id), why_not)
        result = self.library.wits_submit(self.client, f64(tick.get("time", 0)))
        if result == MERGED:
            return 0
        self.require(result)
        return 1

    def wait(self):
        decisions = POINTER(Decisions)()
        self.call("wait", FOREVER, byref(decisions))
        return show(decisions)


def main():
    job = json.load(sys.stdin)
    editor = Editor(ctypes.CDLL(sys.argv[1]), job)
    decisions, reloads, owed = [], [], 0
    for tick in job["ticks"]:
        if "reload" in tick:
            reloads.append(editor.reload(tick["reload"]))
        owed += editor.submit(tick)
        if not job.get("ahead"):
            decisions.append(editor.wait())
    while len(decisions) < owed:
        decisions.append(editor.wait())
    json.dump({"decisions": decisions, "reloads": reloads, "status": editor.status()}, sys.stdout)
    editor.destroy()


if __name__ == "__main__":
    main()
