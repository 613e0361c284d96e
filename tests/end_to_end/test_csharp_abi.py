"""The C# package says what wits.h says. This only reads; csharp_package.py runs the package."""

import re

from programs import ROOT

RUNTIME = ROOT / "client_sdk/csharp/Runtime"
HEADER = re.sub(r"(?s)/\*.*?\*/", "", (ROOT / "client_sdk/include/wits/wits.h").read_text())
NATIVE = " ".join((RUNTIME / "Native.cs").read_text().split())
API = "".join(path.read_text() for path in RUNTIME.glob("*.cs") if path.name != "Native.cs")

CSHARP_TYPES = {
    "char": "byte",
    "int32_t": "int",
    "uint32_t": "uint",
    "uint64_t": "ulong",
    "size_t": "nuint",
    "wits_result": "int",
    "wits_id": "ulong",
    "wits_fact": "uint",
    "wits_symbol": "uint",
}
HANDLES = {"wits_pack": "PackHandle", "wits_client": "ClientHandle"}


def in_csharp(declaration, *, safe=False):
    """A C type and a name. Only with `safe` is a handle a SafeHandle."""
    base, *_, name = re.findall(r"\w+", re.sub(r"\bconst\b", "", declaration))
    stars = "*" * declaration.count("*")
    if base in HANDLES:
        base, stars = HANDLES[base] if safe and stars == "*" else "IntPtr", stars[1:]
    return f"{CSHARP_TYPES.get(base, base)}{stars} {'@' * (name == 'params')}{name}"


def functions():
    for head, parameters in re.findall(r"WITS_EXPORT ([^(;]+)\(([^)]*)\);", HEADER):
        listed = [] if parameters == "void" else parameters.split(",")
        listed = [in_csharp(each, safe=not head.endswith("destroy")) for each in listed]
        yield f"{in_csharp(head)}({', '.join(listed)})"


def structs():
    for name, body in re.findall(r"typedef struct (\w+) \{([^}]*)\}", HEADER):
        yield name, [in_csharp(field) for field in body.split(";")[:-1]]


def test_every_function_is_imported_with_its_types():
    declared = list(functions())
    assert len(declared) == HEADER.count("WITS_EXPORT") > 0
    assert re.findall(r"static extern ([^;]+);", NATIVE.replace("( ", "(")) == declared


def test_every_struct_has_its_fields_in_order():
    mirrored = re.findall(r"struct (\w+) \{([^}]*)\}", NATIVE)
    fields = [(name, re.findall(r"public ([^;]+);", body)) for name, body in mirrored]
    assert fields == list(structs())
    assert len(fields) == HEADER.count("{") - HEADER.count("enum {") - 1


def test_every_constant_has_its_value():
    values = r"(WITS_\w+) (?:= )?(-?\d+)"
    assert dict(re.findall(values, NATIVE)) == dict(re.findall(values, HEADER))


def test_every_function_and_field_is_reached_from_the_api():
    names = [re.search(r"(\w+)\(", function)[1] for function in functions()]
    names += [field.split()[-1] for _, fields in structs() for field in fields]
    assert [name for name in names if not re.search(rf"(?<![\w@]){name}\b", API)] == []


def test_nothing_needs_code_to_be_made_at_run_time():
    """IL2CPP compiles ahead of time, and strips what only reflection reaches."""
    unfit = r"Reflection|Activator|\bdynamic\b|\bdelegate\b|GetType\(|Expressions|PtrToStructure"
    assert re.findall(unfit, NATIVE + API) == []
