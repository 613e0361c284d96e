"""The soak. scripts/soak runs it for WITS_SOAK_SECONDS; here it is four quick rounds."""

import os
import time

import pytest
from remote_game import metric
from sdk_build import setting
from soak import Soak, Usage, growth

SECONDS = float(os.environ.get("WITS_SOAK_SECONDS", 0))


@pytest.fixture
def soak(tmp_path):
    with Soak(tmp_path) as soak:
        soak.start()
        yield soak


def test_churn_loses_no_decision_and_leaks_nothing(soak):
    end = time.monotonic() + SECONDS
    try:
        while len(soak.history["replica"]) < 4 or time.monotonic() < end:
            soak.play_round(*((60, 0.1) if SECONDS else (15, 0)))
    finally:
        print(f"\n{soak.report()}")
    assert metric(soak.keeper, "wits_resumes_total") > 0, "no match moved to the lasting replica"
    # A sanitizer holds freed memory back.
    excused = {"kilobytes"} if setting("WITS_SANITIZE") else set()
    for name, history in soak.history.items():
        assert set(growth(history)) <= excused, f"the {name} has grown"


def test_the_soak_notices_other_decisions(soak):
    (soak.pack / "scripts/talker/barks.txt").write_text("")
    with pytest.raises(AssertionError, match=r"seed \d+, tick \d+"):
        soak.play_round(30, 0)


def test_the_soak_notices_a_leak_but_not_a_burst_or_warming_up():
    assert growth([Usage(9000 + 50 * n, 20, 9 + n // 50) for n in range(200)]) == [
        "kilobytes",
        "descriptors",
    ]
    assert growth([Usage(min(n, 50) * 500, 20 + n % 7, 9) for n in range(200)]) == []
