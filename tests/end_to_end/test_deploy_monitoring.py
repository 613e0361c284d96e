"""The metrics, rules and dashboard, against a real Prometheus that scrapes replicas under load."""

import contextlib
import json
import re
import shutil
import time
import urllib.parse
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
import yaml
from certificates import issue, tls_flags
from deployment import DEPLOY, free_address, output_of, running
from programs import PATIENCE_SECONDS, ROOT, Server, http_get, run, tool, wait_for
from sample_play import play

PROMETHEUS = DEPLOY / "prometheus"
RULES = yaml.safe_load((PROMETHEUS / "rules.yml").read_text())["groups"][0]["rules"]
ALERTS = {rule["alert"] for rule in RULES if "alert" in rule}
DASHBOARD = json.loads((DEPLOY / "grafana/dashboards/wits.json").read_text())
GRAFANA_VARIABLES = {"$job": "wits", "$__rate_interval": "1m", "$__range": "30m"}


def queries() -> Iterator[tuple[str, str]]:
    """The name and expression of each panel and rule. Alerts lose their thresholds."""
    for panel in DASHBOARD["panels"]:
        for target in panel.get("targets", []):
            expression = re.sub(r"\$\w+", lambda name: GRAFANA_VARIABLES[name[0]], target["expr"])
            yield f"{panel['title']} ({target['refId']})", expression
    for rule in RULES:
        if "record" in rule:
            yield rule["record"], rule["record"]
        else:
            yield rule["alert"], re.sub(r" (>|<|==) [\d.]+\s*$", "", rule["expr"])


def label_values_named() -> Iterator[tuple[str, str]]:
    """A selector for each label value in a query, as a wrong one among several goes unseen."""
    for _, expression in queries():
        for metric, matchers in re.findall(r"(wits_\w+)\{(.*?)\}", expression):
            for label, values in re.findall(r'(\w+)=~?"([\w|]+)"', matchers):
                for value in values.split("|"):
                    selector = f'{metric}{{{label}="{value}"}}'
                    yield selector, selector


def ask(address: str, expression: str) -> list[dict]:
    """The series of an instant query that have a finite value."""
    url = f"http://{address}/api/v1/query?{urllib.parse.urlencode({'query': expression})}"
    found = json.loads(http_get(url))["data"]["result"]
    return [series for series in found if series["value"][1] not in ("NaN", "+Inf", "-Inf")]


@contextlib.contextmanager
def prometheus(replicas: list[Server], folder: Path) -> Iterator[str]:
    """The shipped configuration, sped up. Yields its address once it has scraped each replica."""
    config = yaml.safe_load((PROMETHEUS / "prometheus.yml").read_text())
    config["global"] = {"scrape_interval": "250ms", "evaluation_interval": "1s"}
    config["rule_files"] = [str(PROMETHEUS / name) for name in config["rule_files"]]
    targets = [replica.admin.removeprefix("http://") for replica in replicas]
    config["scrape_configs"][0]["static_configs"] = [{"targets": targets}]
    (folder / "prometheus.yml").write_text(yaml.safe_dump(config))

    address = free_address()
    command = [
        tool("prometheus"),
        f"--config.file={folder}/prometheus.yml",
        f"--storage.tsdb.path={folder}/data",
        f"--web.listen-address={address}",
    ]
    with running(command, folder / "prometheus.log") as log:
        wait_for(lambda: "Server is ready" in log(), "Prometheus to start")
        wait_for(lambda: len(ask(address, "up == 1")) == len(replicas), "the first scrapes")
        yield address


@pytest.fixture
def under_load(serve, loadtest, tmp_path) -> Iterator[tuple[str, list[Server]]]:
    """The address of a Prometheus, and its replicas. The first is busy, and the last has TLS."""
    shutil.copytree(ROOT / "examples/riot", tmp_path / "pack")
    replicas = [serve(tmp_path / "pack"), serve(), serve(*tls_flags(tmp_path, issue("wits")))]
    load = [loadtest, "--target", replicas[0].address, "--sessions", 2, "--npcs", 200, "--hz", 30]
    with (
        running([*load, "--seconds", 3 * PATIENCE_SECONDS], tmp_path / "load.log"),
        prometheus(replicas, tmp_path) as address,
    ):
        yield address, replicas


@pytest.fixture
def query(server, tmp_path) -> Iterator[Callable[[str], float | None]]:
    """Gives the one number that a query finds in a Prometheus that scrapes `server`."""
    with prometheus([server], tmp_path) as address:
        yield lambda text: next((float(each["value"][1]) for each in ask(address, text)), None)


def test_configuration_and_rules_pass_promtool():
    output_of(tool("promtool"), "check", "config", PROMETHEUS / "prometheus.yml")
    output_of(tool("promtool"), "test", "rules", PROMETHEUS / "rules_test.yml")


def test_each_alert_has_a_runbook_entry_and_a_case_that_fires_it():
    runbook = (ROOT / "docs/operations.md").read_text()
    assert set(re.findall(r"(?m)^### (Wits\w+)$", runbook)) == ALERTS
    groups = yaml.safe_load((PROMETHEUS / "rules_test.yml").read_text())["tests"]
    cases = [case for group in groups for case in group.get("alert_rule_test", [])]
    assert {case["alertname"] for case in cases if case.get("exp_alerts")} == ALERTS


def test_every_panel_and_rule_has_data_and_a_bad_edit_alerts(under_load, tmp_path):
    address, replicas = under_load
    (tmp_path / "pack/broken.yaml").write_text("facts: [")
    tick = {
        "entities": [{"id": 1, "archetype": "thug"}],
        "events": [{"id": 1, "name": "TLK_NOT_WRITTEN_YET"}],
    }
    play([tick], "--remote", replicas[1].address)

    empty = dict([*queries(), *label_values_named()])
    empty["the alert"] = 'ALERTS{alertname="WitsReloadFailed", alertstate="firing"}'
    deadline = time.monotonic() + PATIENCE_SECONDS
    while empty := {name: query for name, query in empty.items() if not ask(address, query)}:
        assert time.monotonic() < deadline, f"no data for {list(empty)}"
        time.sleep(0.5)


def test_rule_hits_add_up_to_the_clients_lines(loadtest, server, query):
    arguments = ["--sessions", 2, "--npcs", 300, "--hz", 20, "--seconds", 4, "--timeout", 60]
    result = run(loadtest, "--target", server.address, "--json", *arguments)
    assert result.returncode == 0, result.stderr
    summary = json.loads(result.stdout)
    assert summary["lines"] > 100

    def has_seen_it_all():
        return query("wits_ticks_total") == summary["ticks"] and query("wits_sessions") == 0

    wait_for(has_seen_it_all, "a scrape after the last tick")
    assert query("max_over_time(wits_sessions[10m])") == 2, "it scraped during the run"
    assert query("sum(wits_rule_hits_total)") == summary["lines"]
    assert query("count(wits_rule_hits_total > 0)") > 5
    assert query("wits_npc_decisions_total") == summary["npc_decisions"]
    assert query("wits_decision_latency_seconds_count") == summary["ticks"]
    assert query("histogram_quantile(0.99, wits_decision_latency_seconds_bucket)") > 0
