"""The chart, the image, the compose file and the unit.

Nothing here starts a container or a service. Each file goes through its own tool's
checks, and the command line that it gives is run with its paths and ports made local.
"""

import json
import re
import shlex
import shutil
import string
from pathlib import Path

import grpc
import pytest
import yaml
from certificates import issue
from deployment import DEPLOY, BareStream, output_of
from programs import ROOT, run, tool
from sdk_build import system_libraries
from wire import connect

CHART = DEPLOY / "helm/wits"
PRODUCTION = ("-f", DEPLOY / "helm/production.yaml")
OPEN = ("--set", "auth.tokenSecret=,auth.allowUnauthenticated=true")
RIOT = ROOT / "examples/riot"
TOKEN = "5f0c1d7e9a3b48c6a2e4d6f8b0c1e3a5"


def render(*options: object) -> list[dict]:
    text = output_of(tool("helm"), "template", "wits", CHART, *options)
    return [manifest for manifest in yaml.safe_load_all(text) if manifest]


def specs(manifests: list[dict], kind: str) -> list[dict]:
    return [manifest["spec"] for manifest in manifests if manifest["kind"] == kind]


def pod_of(manifests: list[dict]) -> dict:
    return specs(manifests, "Deployment")[0]["template"]["spec"]


def localized(arguments: list[str], root: Path) -> list[str]:
    """Moves absolute paths under `root`, and addresses to free loopback ports."""
    words = [word for argument in arguments for word in argument.split("=", 1)]
    words = [re.sub(r"^[\d.]+:\d+$", "127.0.0.1:0", word) for word in words]
    return [f"{root}{word}" if word.startswith("/") else word for word in words]


def mount(folder: Path, files: dict[str, str]) -> None:
    """Lays out a volume as the kubelet does: links through `..data` into a dated folder."""
    for name, text in files.items():
        path = folder / "..2000_01_01" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    (folder / "..data").symlink_to("..2000_01_01")
    for name in {Path(name).parts[0] for name in files}:
        (folder / name).symlink_to(f"..data/{name}")


def files_of(volume: dict, objects: dict[str, dict[str, str]]) -> dict[str, str]:
    """What a volume holds, given the Secrets and ConfigMaps by name."""
    if "secret" in volume:
        return objects[volume["secret"]["secretName"]]
    files = {}
    for source in volume["projected"]["sources"]:
        data = objects[source["configMap"]["name"]]
        items = source["configMap"].get("items", [{"key": key, "path": key} for key in data])
        files |= {item["path"]: data[item["key"]] for item in items}
    return files


def assert_needs_token(address: str, credentials: grpc.ChannelCredentials | None = None) -> None:
    with connect(address, tls=credentials) as channel:
        assert BareStream(channel, TOKEN).is_answered()
        assert not BareStream(channel).is_answered()


@pytest.mark.parametrize("options", [(), PRODUCTION, OPEN], ids=["default", "production", "open"])
def test_chart_passes_lint(options):
    output_of(tool("helm"), "lint", "--strict", CHART, *options)


def test_chart_has_the_version_of_the_project():
    version = re.search(r"project\(Wits VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
    assert pod_of(render())["containers"][0]["image"] == f"wits:{version}"


@pytest.mark.parametrize(
    ("setting", "complaint"),
    [
        ("auth.tokenSecret=", "auth.allowUnauthenticated"),
        ("auth.allowUnauthenticated=true", "to be empty"),
        ("tls.clientCaSecret=ca", "needs tls.secret"),
        ("replicas=11", "autoscaling.maxReplicas"),
        ("server.maxSesions=9", "maxSesions"),
        ("server.drainSeconds=20s", "drainSeconds"),
        ("monitoring.rules=rules.yml", "--set-file"),
    ],
)
def test_chart_refuses_values_that_cannot_work(setting, complaint):
    result = run(tool("helm"), "template", "wits", CHART, "--set", setting)
    assert result.returncode != 0
    assert complaint in result.stderr


def test_grace_period_outlasts_the_drain():
    pod = pod_of(render("--set", "server.drainSeconds=100,preStopSeconds=30"))
    assert "--drain-seconds=100" in pod["containers"][0]["args"]
    assert pod["terminationGracePeriodSeconds"] > 130


def test_upgrade_leaves_the_replica_count_to_the_autoscaler():
    scaled = render("--set", "replicas=4")
    assert "replicas" not in specs(scaled, "Deployment")[0]
    assert specs(scaled, "HorizontalPodAutoscaler")[0]["minReplicas"] == 4
    fixed = render("--set", "replicas=4,autoscaling.enabled=false")
    assert specs(fixed, "Deployment")[0]["replicas"] == 4
    assert not specs(fixed, "HorizontalPodAutoscaler")


def test_each_replica_is_scraped_once_and_admin_stays_inside_the_cluster():
    manifests = render(*PRODUCTION, "--set", "service.type=LoadBalancer")
    [monitor] = specs(manifests, "ServiceMonitor")
    wanted = monitor["selector"]["matchLabels"].items()
    services = [manifest for manifest in manifests if manifest["kind"] == "Service"]
    [scraped] = [s for s in services if wanted <= s["metadata"]["labels"].items()]
    with_admin = [s for s in services if "admin" in [port["name"] for port in s["spec"]["ports"]]]
    assert with_admin == [scraped]
    assert scraped["spec"]["clusterIP"] == "None"


def test_chart_carries_the_rules_unchanged():
    rules = DEPLOY / "prometheus/rules.yml"
    manifests = render("--set-file", f"monitoring.rules={rules}")
    assert specs(manifests, "PrometheusRule") == [yaml.safe_load(rules.read_text())]


def test_open_pod_answers_anyone(serve, tmp_path):
    server = serve(*localized(pod_of(render(*OPEN))["containers"][0]["args"], tmp_path))
    with connect(server.address) as channel:
        assert BareStream(channel).is_answered()


def test_production_pod_passes_its_probes_and_needs_certificate_and_token(serve, tmp_path):
    own, game = issue("wits"), issue("game")
    objects = {
        "riot": {path.name: path.read_text() for path in RIOT.glob("*.yaml")},
        "riot-scripts": {path.name: path.read_text() for path in RIOT.glob("scripts/talker/*")},
        "wits-token": {"token": TOKEN + "\n"},
        "wits-tls": {"tls.key": own.key.decode(), "tls.crt": own.certificate.decode()},
        "game-ca": {"ca.crt": game.certificate.decode()},
    }
    pod = pod_of(render(*PRODUCTION))
    [container] = pod["containers"]
    volumes = {volume["name"]: volume for volume in pod["volumes"]}
    for place in container["volumeMounts"]:
        mount(tmp_path / place["mountPath"][1:], files_of(volumes[place["name"]], objects))

    server = serve(*localized(container["args"], tmp_path))
    for probe in ("startupProbe", "readinessProbe", "livenessProbe"):
        server.get(container[probe]["httpGet"]["path"])
    pems = [own.certificate, game.key, game.certificate]
    assert_needs_token(server.address, grpc.ssl_channel_credentials(*pems))
    with connect(server.address, tls=grpc.ssl_channel_credentials(pems[0])) as channel:
        assert not BareStream(channel, TOKEN).is_answered()


@pytest.mark.parametrize("arguments", ["--record=/var/lib/wits", "--record,/var/lib/wits/"])
def test_pod_records_to_a_volume_that_it_may_write(serve, tmp_path, arguments):
    options = (*OPEN, "--set", f"server.extraArgs={{{arguments}}}")
    pod = pod_of(render(*options))
    [container] = pod["containers"]
    assert container["volumeMounts"] == [{"name": "recordings", "mountPath": "/var/lib/wits"}]
    assert pod["volumes"] == [{"name": "recordings", "emptyDir": {}}]
    with connect(serve(*localized(container["args"], tmp_path)).address) as channel:
        assert BareStream(channel).is_answered()
    assert list(tmp_path.glob("var/lib/wits/*.witsrec"))

    kept = pod_of(render(*options, "--set", "recordings.volume.persistentVolumeClaim.claimName=a"))
    assert kept["volumes"] == [{"name": "recordings", "persistentVolumeClaim": {"claimName": "a"}}]


@pytest.fixture
def services(monkeypatch) -> dict:
    monkeypatch.delenv("WITS_PACK", raising=False)
    command = (tool("docker-compose"), "-f", DEPLOY / "compose.yaml", "config", "--format", "json")
    return json.loads(output_of(*command))["services"]


def test_compose_mounts_files_that_exist_and_publishes_only_on_loopback(services):
    for service in services.values():
        for volume in service.get("volumes", []):
            assert volume["type"] == "volume" or Path(volume["source"]).exists()
        for port in service.get("ports", []):
            assert port["host_ip"] == "127.0.0.1"


def test_compose_balances_and_scrapes_every_replica(services):
    replicas = sorted(name for name, service in services.items() if "build" in service)
    settings = services["haproxy"]["environment"]
    balanced = [value for name, value in settings.items() if name.startswith("WITS_REPLICA")]
    assert "WITS_FOLLOW_DNS" in settings, "a container may come back at another address"
    assert balanced == [f"{name}:50051" for name in replicas]
    [job] = yaml.safe_load((DEPLOY / "prometheus/prometheus.yml").read_text())["scrape_configs"]
    assert job["static_configs"] == [{"targets": [f"{name}:8080" for name in replicas]}]


def test_compose_replica_needs_the_token(services, serve, tmp_path):
    replica = services["wits-1"]
    entry_point = re.search(r"(?m)^ENTRYPOINT (.*)", (DEPLOY / "Dockerfile").read_text())[1]
    command = json.loads(entry_point) + replica["command"]
    [pack] = replica["volumes"]
    shutil.copytree(pack["source"], tmp_path / pack["target"][1:])
    mount(tmp_path / "run/secrets", {secret["source"]: TOKEN for secret in replica["secrets"]})
    assert command[:2] == ["wits", "serve"]
    assert_needs_token(serve(*localized(command[2:], tmp_path)).address)


@system_libraries
def test_image_gets_the_libraries_of_the_server_and_no_headers(wits):
    tool("dpkg-query")
    packages = output_of(DEPLOY / "docker/runtime-packages.sh", wits).split()
    assert any(name.startswith("libgrpc++") for name in packages)
    assert not [name for name in packages if name.endswith("-dev")]


def test_units_pass_systemd_checks(wits, tmp_path):
    for unit in (DEPLOY / "systemd").iterdir():
        text = unit.read_text().replace("ExecStart=wits", f'ExecStart="{wits}"')
        (tmp_path / unit.name).write_text(text)
    result = run(tool("systemd-analyze"), "verify", *tmp_path.iterdir())
    assert result.returncode == 0, result.stderr
    assert "wits" not in result.stderr  # A misspelled key is only a warning.


def unit_setting(key: str, unit: str = "wits.service") -> str:
    text = (DEPLOY / "systemd" / unit).read_text().replace("\\\n", " ")
    return "\n".join(re.findall(rf"(?m)^{key}=(.*)", text))


def test_unit_needs_the_token_and_records_where_it_may_write(serve, tmp_path, monkeypatch):
    settings = dict(line.split("=") for line in unit_setting("Environment").splitlines())
    settings |= {"CREDENTIALS_DIRECTORY": "/credentials", "WITS_FLAGS": "--record=recordings"}
    arguments = shlex.split(string.Template(unit_setting("ExecStart")).substitute(settings))[2:]
    shutil.copytree(RIOT, tmp_path / settings["WITS_PACK"][1:])
    mount(tmp_path / "credentials", {unit_setting("LoadCredential").partition(":")[0]: TOKEN})
    writable = tmp_path / "var/lib" / unit_setting("StateDirectory")
    writable.mkdir(parents=True)
    monkeypatch.chdir(tmp_path / unit_setting("WorkingDirectory")[1:])
    assert_needs_token(serve(*localized(arguments, tmp_path)).address)
    assert list(writable.glob("recordings/*.witsrec"))


def test_unit_restarts_when_the_file_that_it_copies_changes():
    watched = unit_setting("PathChanged", unit_setting("Wants"))
    assert unit_setting("LoadCredential") == f"token:{watched}"
    assert unit_setting("ExecStart", "wits-token.service").endswith("try-restart wits.service")
