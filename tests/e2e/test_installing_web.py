"""Installed outside the checkout, the package serves the page."""

import sys
import sysconfig
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.e2e.test_installing import ROOT, git_url, run, wheel
from tests.support.processes import Process, free_port, wait_for
from tests.support.stack import clean_env

CLIENT = Path(ROOT, "adapters/cardtable_adapters/web/client")


@pytest.mark.parametrize("source", [wheel, git_url])
def test_play_web_serves_every_file_of_the_client(tmp_path, source):
    site, port = tmp_path / "site", free_port()
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation", "--no-compile"]
    run(*pip, "--target", site, source(tmp_path))
    env = clean_env(data_dir=tmp_path / "data", web_port=port)
    env["PYTHONPATH"] = f"{site}:{sysconfig.get_path('purelib')}"
    command = [sys.executable, "-S", site / "bin/cardtable", "play", "--web", "omaha"]
    process = Process(command, log_path=tmp_path / "log", env=env, cwd=tmp_path)
    try:
        wait_for(lambda: "Play at" in process.log or not process.running, "the address", timeout=90)
        assert f"Play at http://127.0.0.1:{port}/#play=omaha" in process.log
        fetch = build_opener(ProxyHandler({})).open
        assert b"Deal your friends in" in fetch(f"http://127.0.0.1:{port}/welcome").read()
        for file in CLIENT.rglob("*.*"):
            assert fetch(f"http://127.0.0.1:{port}/client/{file.relative_to(CLIENT)}").read()
    finally:
        process.stop()
