"""The files of deploy/, checked by their own tools, with their commands run as plain processes."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from prometheus_client import generate_latest

from cardtable.store.admin.server import read_fsync_policy, read_server
from cardtable.store.database import Database
from cardtable_workers.metrics import registry_of
from tests.support.operating import ROOT, steps, wait_until_ready
from tests.support.processes import free_port, need, wait_for
from tests.support.stack import clean_env
from tests.support.telegram import FakeTelegram

DEPLOY = ROOT / "deploy"
BIN = Path(sys.executable).parent
DOCKERFILE = (DEPLOY / "Dockerfile").read_text()
ENTRYPOINT = json.loads(re.search(r"^ENTRYPOINT (.*)", DOCKERFILE, re.MULTILINE)[1])


def run(*argv, **options):
    return subprocess.run(
        [str(word) for word in argv], capture_output=True, text=True, timeout=120, **options
    )


def passes(*argv, **options):
    done = run(*argv, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def tool(name, package):
    need(shutil.which(name), package)
    return name


def swapped(text, swaps):
    return re.sub("|".join(map(re.escape, swaps)), lambda found: str(swaps[found[0]]), text)


@pytest.fixture
def compose(tmp_path):
    """`docker compose config`, in a clone whose .env is the example and some more lines."""
    plug_in = shutil.which("docker") and run("docker", "compose", "version").returncode == 0
    program = ["docker", "compose"] if plug_in else [tool("docker-compose", "Docker Compose")]
    shutil.copytree(DEPLOY, tmp_path / "deploy")

    def config(*lines):
        (tmp_path / ".env").write_text("\n".join([(ROOT / ".env.example").read_text(), *lines]))
        return run(*program, "config", "--format", "json", cwd=tmp_path, env=clean_env())

    return config


@pytest.fixture
def bot_api():
    fake = FakeTelegram()
    yield fake
    fake.close()


def assert_it_deals(bot_api, url):
    ann = bot_api.person("Ann")
    group = bot_api.group(ann)
    group.add_bot(by=ann)
    wait_for(lambda: "Pokermon" in group.transcript, "the offer of games", 60)
    database = Database.at(url)
    assert read_server(database).durable and read_fsync_policy(database) == "always"


def test_compose_asks_for_a_password_and_publishes_only_the_proxy_and_on_loopback_monitoring(compose):
    refusal = compose()
    assert refusal.returncode and "put it in .env" in refusal.stderr
    assert set(json.loads(compose("REDIS_PASSWORD=sesame").stdout)["services"]) == {"redis", "worker"}

    everything = compose("REDIS_PASSWORD=sesame", "COMPOSE_PROFILES=telegram,matrix,irc,web,monitoring")
    services = json.loads(everything.stdout)["services"]
    published = {
        name: port.get("host_ip") for name, each in services.items() for port in each.get("ports", [])
    }
    assert published == {"prometheus": "127.0.0.1", "grafana": "127.0.0.1", "caddy": None}
    for name in ("telegram", "matrix", "irc", "web"):
        assert services[name]["command"] == ["adapter", name] and services[name]["healthcheck"]
    assert "container_name" not in services["worker"]
    mounts = [mount for each in services.values() for mount in each["volumes"] if mount["type"] == "bind"]
    assert mounts and all(Path(mount["source"]).is_file() for mount in mounts)


def test_the_commands_and_health_checks_of_compose_make_a_bot(compose, machine, bot_api):
    lines = [f"CARDTABLE_TELEGRAM_TOKEN={bot_api.token}", f"CARDTABLE_TELEGRAM_API_URL={bot_api.url}"]
    services = json.loads(compose("REDIS_PASSWORD=sesame", "COMPOSE_PROFILES=telegram", *lines).stdout)[
        "services"
    ]
    port, redis = free_port(), services.pop("redis")
    here = {
        "/etc/redis.conf": DEPLOY / "redis.conf",
        "/data": machine.folder,
        "redis:6379": f"127.0.0.1:{port}",
    }
    machine.run([*(swapped(word, here) for word in redis["command"]), "--bind", "127.0.0.1", "--port", port])
    ping = swapped(
        redis["healthcheck"]["test"][1], {"redis-cli": f"{tool('redis-cli', 'redis-cli')} -p {port}"}
    )
    wait_for(lambda: not run("sh", "-c", ping, env=clean_env() | redis["environment"]).returncode, "PONG")
    assert run("sh", "-c", ping).returncode != 0

    checks = {}
    for service in services.values():
        env = clean_env() | {name: swapped(value, here) for name, value in service["environment"].items()}
        env |= {"CARDTABLE_METRICS_HOST": "127.0.0.1", "CARDTABLE_METRICS_PORT": str(own := free_port())}
        env["PATH"] = f"{BIN}:{env['PATH']}"
        checks[own] = (service["healthcheck"]["test"][1:], env)
        assert run(*checks[own][0], env=env).returncode != 0
        machine.run([*ENTRYPOINT, *service["command"]], env)
    for own, (check, env) in checks.items():
        wait_until_ready(own)
        passes(*check, env=env)
    assert_it_deals(bot_api, env["CARDTABLE_REDIS_URL"])


def test_systemd_accepts_the_units(tmp_path):
    for unit in (DEPLOY / "systemd").iterdir():
        (tmp_path / unit.name).write_text(swapped(unit.read_text(), {"/opt/cardtable/bin": BIN}))
    tool("redis-server", "redis-server")
    said = passes(tool("systemd-analyze", "systemd"), "verify", *tmp_path.iterdir())
    # It only warns of a line that it does not know.
    assert "cardtable" not in said


def test_the_commands_of_the_units_make_a_bot_with_the_settings_that_the_page_gives(machine, bot_api):
    tool("redis-server", "redis-server")
    here = {
        "/opt/cardtable/bin": BIN,
        "/var/lib/cardtable": machine.data_dir,
        "/etc/cardtable": machine.folder,
    }
    (machine.data_dir / "redis").mkdir(parents=True)
    shutil.copy(DEPLOY / "redis.conf", machine.folder)
    _, settings, start = steps("deploy.md", "systemd")
    settings = swapped(settings, here)
    login = f"CARDTABLE_TELEGRAM_TOKEN={bot_api.token}\nCARDTABLE_TELEGRAM_API_URL={bot_api.url}\n"
    (machine.folder / ".env").write_text(settings + login)

    for name, at, instance in reversed(re.findall(r" (cardtable-\w+)(@?)(\w*)", start)):
        unit = (DEPLOY / "systemd" / f"{name}{at}.service").read_text().replace("\\\n", "")
        lines = dict(re.findall(r"^(\w+)=(.*)", swapped(unit, here | {"%i": instance}), re.MULTILINE))
        assert lines["User"] == "cardtable"
        argv, folder = shlex.split(lines["ExecStart"]), lines.get("WorkingDirectory", "/")
        machine.run(argv, clean_env(metrics_port=0), cwd=folder)
    assert_it_deals(bot_api, re.search("unix:.*", settings)[0])


def test_promtool_accepts_the_configurations_the_alerts_and_the_dashboards_queries(tmp_path):
    promtool, folder = tool("promtool", "prometheus"), DEPLOY / "prometheus"
    passes(promtool, "check", "config", folder / "prometheus.yml", folder / "compose.yml")
    passes(promtool, "test", "rules", folder / "alerts.test.yml")
    panels = json.loads((DEPLOY / "grafana/dashboard.json").read_text())["panels"]
    queries = [
        target["expr"].replace("$__rate_interval", "1m") for each in panels for target in each["targets"]
    ]
    rules = [{"record": f"query{number}", "expr": query} for number, query in enumerate(queries)]
    (tmp_path / "rules.yml").write_text(json.dumps({"groups": [{"name": "dashboard", "rules": rules}]}))
    assert f"{len(queries)} rules found" in passes(promtool, "check", "rules", tmp_path / "rules.yml")


def test_the_alerts_the_dashboard_and_the_page_name_only_metrics_that_exist(service):
    service.deal()
    scraped = generate_latest(registry_of(service.database)).decode()
    existing = set(re.findall(r"^cardtable_(\w+)", scraped, re.MULTILINE))
    for name in ("prometheus/alerts.yml", "grafana/dashboard.json"):
        assert set() < set(re.findall(r"cardtable_(\w+)", (DEPLOY / name).read_text())) <= existing
    table = (ROOT / "docs/operating.md").read_text("utf-8").split("| After `cardtable_`")[1].split("\n\n")[0]
    listed = "".join(row.split("|")[1] for row in table.splitlines()[2:])
    assert set(re.findall(r"`(\w+)`", listed)) == existing
    passes(tool("promtool", "prometheus"), "check", "metrics", input=scraped)


def test_the_image_runs_as_no_root_and_is_given_every_package_but_no_settings():
    assert re.findall(r"^USER (.*)", DOCKERFILE, re.MULTILINE) == ["10001:10001"]
    first, *rest = (line for line in (ROOT / ".dockerignore").read_text().splitlines() if line[0] != "#")
    given = {path.name for line in rest if line[0] == "!" for path in ROOT.glob(line[1:])}
    assert first == "*" and not any(name.startswith(".") for name in given)
    assert given >= {"pyproject.toml", "constraints.txt", "README.md", "core", "adapters", "workers"}
