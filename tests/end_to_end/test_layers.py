"""Each folder of core/ includes only the layers that it links, directly or through those."""

import re

import pytest
from programs import ROOT

CORE = ROOT / "core"
LINKS = {
    name: set(re.findall(r"\bwits_(\w+)", libraries))
    for name, libraries in re.findall(
        r"^wits_layer\((\w+)([^)]*)\)", (CORE / "CMakeLists.txt").read_text(), re.MULTILINE
    )
}


def within_reach(layer):
    return {layer}.union(*map(within_reach, LINKS[layer]))


@pytest.mark.parametrize("layer", sorted(path.name for path in CORE.iterdir() if path.is_dir()))
def test_a_layer_includes_only_what_it_builds_on(layer):
    for source in [*(CORE / layer).glob("*.cc"), *(CORE / layer).glob("*.h")]:
        text = source.read_text()
        assert set(re.findall(r'#include "core/(\w+)/', text)) <= within_reach(layer), source
        assert not re.search(
            r'#include [<"](server|client_sdk|proto|grpc|google/|thread>)', text
        ), source
