"""Plays a match through the C ABI: `c_player.py LIBRARY <job.json`.

It does not read wits.h. The layouts and constants below are those that were published, so
they must never be edited to make a test pass. It is version 1, unless a job gives `threads`.
"""

import ctypes
import json
import sys
from ctypes import POINTER, byref, pointer, sizeof
from ctypes import c_char_p as text
from ctypes import c_double as f64
from ctypes import c_float as f32
from ctypes import c_int32 as i32
from ctypes import c_size_t as size
from ctypes import c_uint32 as u32
from ctypes import c_uint64 as u64
from ctypes import c_void_p as handle
from pathlib import Path

ABI = 1
FOREVER = u32(2**32 - 1)


def struct(**fields):
    return type("Struct", (ctypes.Structure,), {"_fields_": list(fields.items())})


def lists(**items):
    return {
        key: kind
        for name, item in items.items()
        for key, kind in ((f"{name}s", POINTER(POINTER(item))), (f"{name}_count", size))
    }


# fmt: off
Match = struct(size=u32, merge_ticks=i32, seed=u64, checkpoint=text, checkpoint_size=size,
               max_pending_ticks=size, max_pending_bytes=size, pack_name=text,
               least_pack_version=text)
Embedded = struct(size=u32, pack=handle, max_entities=size, max_keys=size, max_bytes=size)
Embedded2 = struct(**dict(Embedded._fields_), threads=size, max_work=size)
Remote = struct(size=u32, tls=i32, address=text, connect_timeout_ms=u32, reconnect_timeout_ms=u32,
                ping_timeout_ms=u32, answer_timeout_ms=u32, max_replay_bytes=size, token=text,
                tls_ca=text, tls_certificate=text, tls_key=text, tls_server_name=text)
Value = struct(kind=i32, flag=i32, number=f64, text=text, entities=POINTER(u64), entity_count=size)
NamedValue = struct(name=text, value=Value)
Order = struct(id=u64, target=u64, order=u32, score=f32, state=text, option=text, job=text,
               modifier=text, params=POINTER(NamedValue), param_count=size)
Fire = struct(target=text, input=text, delay=f32)
Line = struct(id=u64, line=u32, predelay=f32, delay=f32, weapondelay=f32, noscene=i32,
              stop_on_nonidle=i32, topic=text, rule=text, type=text, text=text, soundlevel=text,
              fire=POINTER(Fire))
Spawn = struct(id=u64, zone=text, point=text)
Notice = struct(id=u64, message=text)
Decisions = struct(time=f64, revision=text,
                   **lists(order=Order, line=Line, spawn=Spawn, notice=Notice))
Status = struct(state=i32, pending_ticks=size, decision_age=f64, address=text, last_failure=text,
                resumes=u32, inexact_resumes=u32)
# fmt: on


def raw(item):
    """A lone surrogate in a job stands for a byte that is not UTF-8."""
    return item.encode(errors="surrogateescape") if isinstance(item, str) else item


def options(kind, **fields):
    return byref(kind(size=sizeof(kind), **{name: raw(item) for name, item in fields.items()}))


def to_value(item):
    match item:
        case None:
            return Value(0)
        case bool():
            return Value(1, flag=item)
        case int() | float():
            return Value(2, number=item)
        case str():
            return Value(3, text=raw(item))
    return Value(4, entities=(u64 * len(item))(*map(int, item)), entity_count=len(item))


def pairs(facts):
    """A job may list facts as pairs, to repeat a name."""
    return facts.items() if isinstance(facts, dict) else facts or []


def show(item):
    """In protobuf's JSON form."""
    if isinstance(item, bytes):
        return item.decode()
    if isinstance(item, Value):
        return [None, bool(item.flag), item.number, show(item.text)][item.kind]
    if hasattr(type(item), "contents"):
        return show(item.contents) if item else None
    if not isinstance(item, ctypes.Structure):
        return item
    shown = {}
    for name, _ in item._fields_:
        field, count = getattr(item, name), getattr(item, f"{name[:-1]}_count", None)
        if name == "params":
            shown[name] = {show(each.name): show(each.value) for each in field[:count]} or None
        elif count is not None:
            shown[name] = [show(each) for each in field[:count]]
        elif name in ("noscene", "stop_on_nonidle"):
            shown[name] = bool(field)
        elif not name.endswith("_count"):
            shown[name] = show(field)
    return shown


class Player:
    def __init__(self, library, job):
        self.library, self.client = library, handle()
        match = job.get("match", {})
        if "load" in job:
            saved = Path(job["load"]).read_bytes()
            match |= {"checkpoint": saved, "checkpoint_size": len(saved)}
        abi = 2 if "threads" in job else ABI
        if "remote" in job:
            start, where = library.wits_connect, options(Remote, **job["remote"])
        else:
            pack = handle()
            library.wits_pack_from_disk(ABI, raw(job["pack"]), byref(pack))
            kind = Embedded2 if "threads" in job else Embedded
            given = {key: job[key] for key in ("max_bytes", "threads", "max_work") if key in job}
            start, where = library.wits_embed, options(kind, pack=pack, **given)
        self.require(start(abi, where, options(Match, **match), byref(self.client)))

    def require(self, result):
        if result != 0:
            error = self.error()
            self.destroy()
            sys.exit(error)

    def error(self):
        self.library.wits_error.restype = text
        return self.library.wits_error(self.client).decode()

    def destroy(self):
        self.library.wits_destroy(self.client)

    def call(self, name, *arguments):
        self.require(getattr(self.library, f"wits_{name}")(self.client, *map(raw, arguments)))

    def about(self, item, name, *arguments):
        self.call(name, u64(int(item.get("id", 0))), *arguments)

    def set_fact(self, entity, name, value):
        fact = self.library.wits_fact_named(self.client, raw(name))
        if isinstance(value, bool):
            self.about(entity, "set_bool", fact, value)
        elif isinstance(value, int | float):
            self.about(entity, "set_number", fact, f32(value))
        elif not isinstance(value, str):
            self.about(entity, "set_value", fact, byref(to_value(value)))
        elif value.isdigit():
            self.about(entity, "set_entity", fact, u64(int(value)))
        else:
            symbol = self.library.wits_symbol_named(self.client, raw(value))
            self.about(entity, "set_symbol", fact, symbol)

    def describe(self, tick):
        for id in tick.get("removed", []):
            self.about({"id": id}, "remove")
        for name, value in pairs(tick.get("world")):
            fact = self.library.wits_fact_named(self.client, raw(name))
            self.call("set_world", fact, byref(to_value(value)))
        for entity in tick.get("entities", []):
            self.about(entity, "add_entity", entity.get("archetype", ""))
            if "group" in entity:
                self.about(entity, "set_group", entity["group"])
            for name, value in pairs(entity.get("facts")):
                self.set_fact(entity, name, value)
        for event in tick.get("events", []):
            facts = [NamedValue(raw(name), to_value(v)) for name, v in pairs(event.get("facts"))]
            array, flags = (NamedValue * len(facts))(*facts), event.get("interrupt", 0)
            self.about(event, "add_event", event["name"], array, size(len(facts)), flags)
        for report in tick.get("reports", []):
            kind = "order" if "order" in report else "line"
            outcome = {"done": 1, "failed": 2}[report["status"]]
            self.about(report, f"report_{kind}", report[kind], outcome)
        for context in tick.get("contexts", []):
            value, seconds = to_value(context["value"]), f64(context.get("duration", 0))
            self.about(context, "add_context", context["name"], byref(value), seconds)
        for spawn in tick.get("spawns", []):
            names = [spawn.get(key, "") for key in ("arena", "archetype", "group")]
            self.about(spawn, "request_spawn", *names)

    def decide(self, tick):
        self.describe(tick)
        self.call("submit", f64(tick.get("time", 0)))
        decisions = POINTER(Decisions)()
        self.call("wait", FOREVER, byref(decisions))
        return show(decisions)

    def save(self):
        data, length = handle(), size()
        self.call("request_checkpoint")
        self.call("wait_for_checkpoint", FOREVER, byref(data), byref(length))
        return ctypes.string_at(data, length.value)

    def status(self):
        status = pointer(Status())
        self.call("get_status", byref(status))
        return show(status)


def main():
    job = json.load(sys.stdin)
    player = Player(ctypes.CDLL(sys.argv[1]), job)
    decisions = [player.decide(tick) for tick in job["ticks"]]
    if "save" in job:
        Path(job["save"]).write_bytes(player.save())
    json.dump({"decisions": decisions, "status": player.status()}, sys.stdout)
    player.destroy()


if __name__ == "__main__":
    main()
