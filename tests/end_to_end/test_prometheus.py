"""A real Prometheus watches a load test."""

import json
import re
import subprocess
import urllib.error
import urllib.parse

import pytest
from programs import http_get, run, tool, wait_for

CONFIG = """
global: {scrape_interval: 200ms}
scrape_configs:
  - job_name: wits
    static_configs: [{targets: ["%s"]}]
"""


@pytest.fixture
def query(server, tmp_path):
    """Gives the one number that a query finds in a Prometheus that scrapes `server`."""
    (tmp_path / "prometheus.yml").write_text(CONFIG % server.admin.removeprefix("http://"))
    command = [
        tool("prometheus"),
        "--config.file=prometheus.yml",
        "--storage.tsdb.path=data",
        "--web.listen-address=127.0.0.1:0",
    ]
    log = tmp_path / "log"

    def address():
        assert process.poll() is None, log.read_text()
        return re.search(r'"Listening on" address=(\S+)\s', log.read_text())

    def ask(expression):
        try:
            reply = http_get(f"http://{host}/api/v1/query?query={urllib.parse.quote(expression)}")
        except urllib.error.HTTPError as error:
            assert error.code == 503, error.read()  # Still starting.
            return None
        result = json.loads(reply)["data"]["result"]
        return float(result[0]["value"][1]) if result else None

    with log.open("wb") as out, subprocess.Popen(command, cwd=tmp_path, stderr=out) as process:
        try:
            host = wait_for(address, "Prometheus to listen")[1]
            yield ask
        finally:
            process.kill()


def test_rule_hits_add_up_to_the_clients_lines(loadtest, server, query):
    wait_for(lambda: query("up"), "the first scrape")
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
