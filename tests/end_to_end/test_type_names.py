"""Two types of one name share their inline functions, and neither compiler nor linker says so."""

import re
from collections import defaultdict

from programs import ROOT

FOLDERS = ["core", "proto", "server", "client_sdk", "loadtest"]
DEFINITION = re.compile(r"(?:struct|class|enum class) ([\w:]+)(?: final)?(?: : .*| \{.*)?")


def types_in(text):
    """The full names of those at the top of a named namespace, as clang-format lays them out."""
    namespaces = []
    for line in text.splitlines():
        if opened := re.fullmatch(r"namespace ?([\w:]*) \{( +//.*)?", line):
            namespaces.append(opened[1])
        elif line.startswith("}  // namespace"):
            namespaces.pop()
        elif (defined := DEFINITION.fullmatch(line)) and all(namespaces):
            yield "::".join([*namespaces, defined[1]])


def test_no_two_files_define_a_type_of_one_name():
    files = defaultdict(set)
    for folder in FOLDERS:
        for source in [*(ROOT / folder).rglob("*.h"), *(ROOT / folder).rglob("*.cc")]:
            if "node_modules" not in source.parts:
                for name in types_in(source.read_text()):
                    files[name].add(source)
    assert "wits::Session" in files
    assert {name: sources for name, sources in files.items() if len(sources) > 1} == {}
