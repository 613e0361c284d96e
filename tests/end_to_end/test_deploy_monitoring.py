"""The rules and the dashboard, against a real Prometheus that scrapes replicas under load."""

import json
import re
import shutil
import time
import urllib.parse
from collections.abc import Iterator

import pytest
import yaml
from deployment import DEPLOY, free_address, output_of, running
from programs import PATIENCE_SECONDS, ROOT, http_get, run, tool, wait_for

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
            yield rule["alert"], re.sub(r" (>|==) [\d.]+\s*$", "", rule["expr"])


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


@pytest.fixture
def prometheus(serve, loadtest, tmp_path) -> Iterator[tuple[str, list]]:
    """The shipped configuration, sped up. Yields its address and the two replicas it scrapes."""
    shutil.copytree(ROOT / "examples/riot", tmp_path / "pack")
    replicas = [serve(tmp_path / "pack"), serve()]
    config = yaml.safe_load((PROMETHEUS / "prometheus.yml").read_text())
    config["global"] = {"scrape_interval": "1s", "evaluation_interval": "1s"}
    config["rule_files"] = [str(PROMETHEUS / name) for name in config["rule_files"]]
    targets = [replica.admin.removeprefix("http://") for replica in replicas]
    config["scrape_configs"][0]["static_configs"] = [{"targets": targets}]
    (tmp_path / "prometheus.yml").write_text(yaml.safe_dump(config))

    address = free_address()
    command = [
        tool("prometheus"),
        f"--config.file={tmp_path}/prometheus.yml",
        f"--storage.tsdb.path={tmp_path}/data",
        f"--web.listen-address={address}",
    ]
    load = [loadtest, "--target", replicas[0].address, "--sessions", 2, "--npcs", 200, "--hz", 30]
    with (
        running(command, tmp_path / "prometheus.log") as log,
        running([*load, "--seconds", 3 * PATIENCE_SECONDS], tmp_path / "load.log"),
    ):
        wait_for(lambda: "Server is ready" in log(), "Prometheus to start")
        wait_for(lambda: len(ask(address, "up == 1")) == len(replicas), "the first scrapes")
        yield address, replicas


def test_configuration_and_rules_pass_promtool():
    output_of(tool("promtool"), "check", "config", PROMETHEUS / "prometheus.yml")
    output_of(tool("promtool"), "test", "rules", PROMETHEUS / "rules_test.yml")


def test_each_alert_has_a_runbook_entry_and_a_case_that_fires_it():
    runbook = (ROOT / "docs/operations.md").read_text()
    assert set(re.findall(r"(?m)^### (Wits\w+)$", runbook)) == ALERTS
    groups = yaml.safe_load((PROMETHEUS / "rules_test.yml").read_text())["tests"]
    cases = [case for group in groups for case in group.get("alert_rule_test", [])]
    assert {case["alertname"] for case in cases if case.get("exp_alerts")} == ALERTS


def test_every_panel_and_rule_has_data_and_a_bad_edit_alerts(prometheus, wits, tmp_path):
    address, replicas = prometheus
    (tmp_path / "pack/broken.yaml").write_text("facts: [")
    tick = {
        "entities": [{"id": 1, "archetype": "thug"}],
        "events": [{"id": 1, "name": "TLK_NOT_WRITTEN_YET"}],
    }
    played = run(wits, "run", "--remote", replicas[1].address, stdin=json.dumps(tick) + "\n")
    assert played.returncode == 0, played.stderr

    empty = dict([*queries(), *label_values_named()])
    empty["the alert"] = 'ALERTS{alertname="WitsReloadFailed", alertstate="firing"}'
    deadline = time.monotonic() + PATIENCE_SECONDS
    while empty := {name: query for name, query in empty.items() if not ask(address, query)}:
        assert time.monotonic() < deadline, f"no data for {list(empty)}"
        time.sleep(0.5)
