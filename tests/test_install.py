"""What a newcomer installs: the wheel, the pins, and the scripts."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import zipfile
from itertools import chain
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from tests.support import servers
from tests.support.clients import Party

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())


@pytest.mark.slow
def test_the_wheel_serves_a_game_without_the_checkout(tmp_path, monkeypatch):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    installed = tmp_path / "installed"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)
    packages = {each.name for each in installed.iterdir() if each.suffix != ".dist-info"}
    assert packages == {"photosynthesis", "photosynthesis_server"}
    weights = [each.name for each in (ROOT / "engine/photosynthesis/bots/weights").iterdir()]
    assert all((installed / "photosynthesis/bots/weights" / name).exists() for name in weights)

    # -S leaves out the editable install, so nothing can come from the checkout.
    monkeypatch.setattr(servers, "COMMAND", (sys.executable, "-S", "-m", "photosynthesis_server"))
    monkeypatch.chdir(tmp_path)
    places = os.pathsep.join([str(installed), sysconfig.get_path("purelib")])
    with servers.ServerProcess("sqlite:///games.db", env={"PYTHONPATH": places}) as server:
        assert Party(server).play("place a1").view()["step"] == 1
        http, build = server.client().http, server.client().get("/site")["build"]
        assert f"/static/{build}/packed/main.js" in http.get(server.url).text
        script = http.get(f"{server.url}/static/{build}/packed/main.js")
        assert script.content == (ROOT / "static/packed/main.js").read_bytes()
        network = http.get(f"{server.url}/static/{build}/weights/2-players.npz").content
        assert network == (installed / "photosynthesis/bots/weights/2-players.npz").read_bytes()


SYSTEMS = {
    "linux": {"sys_platform": "linux", "platform_machine": "x86_64"},
    "mac": {"sys_platform": "darwin", "platform_machine": "arm64"},
    "intel-mac": {"sys_platform": "darwin", "platform_machine": "x86_64"},
}


def on(system, lines):
    needs = map(Requirement, lines)
    return [need for need in needs if not need.marker or need.marker.evaluate(SYSTEMS[system])]


def pins(name):
    return (ROOT / f"requirements/{name}.txt").read_text().splitlines()


def pinned(name, system):
    versions = {}
    for pin in on(system, pins(name)):
        (exact,) = pin.specifier
        assert (exact.operator, canonicalize_name(pin.name) in versions) == ("==", False)
        versions[canonicalize_name(pin.name)] = Version(exact.version)
    return versions


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("name", ["run", "dev"])
def test_the_pins_fit_the_project(name, system):
    """When this fails, run scripts/pin."""
    wanted = PROJECT["project"]["dependencies"] + PROJECT["dependency-groups"].get(name, [])
    versions = pinned(name, system)
    for need in on(system, wanted):
        assert versions[canonicalize_name(need.name)] in need.specifier
    assert pinned("run", system).items() <= versions.items()


def test_intel_macs_get_the_versions_that_have_wheels_for_them():
    versions = pinned("run", "intel-mac")
    assert (versions["cryptography"].major, versions["cbor2"].major) == (48, 5)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_dependency_is_capped_at_the_next_version_that_may_break(system):
    tested = pinned("dev", system)
    groups = PROJECT["build-system"]["requires"], PROJECT["project"]["dependencies"]
    for need in on(system, chain(*groups, *PROJECT["dependency-groups"].values())):
        caps = [each.version for each in need.specifier if each.operator == "<"]
        assert caps, need
        if version := tested.get(need.name):
            by_minor = version.major == 0 or need.name == "uvicorn"
            cap = f"{version.major}.{version.minor + 1}" if by_minor else f"{version.major + 1}"
            assert caps == [cap], need


# Stands in for Python, and for the environment that it makes, noting what it is asked to do.
FAKE_PYTHON = """#!/bin/sh
case $* in
--version) echo "Python 3.9.2" ;;
*version_info*) [ "$LACKS" != age ] ;;
*ensurepip*) [ "$LACKS" != venv ] ;;
"-m venv"*) mkdir -p "$4/bin"; cp "$0" "$4/bin/python"; cp "$0" "$4/bin/photosynthesis" ;;
"-m pip"*) echo installed; [ "$LACKS" != network ] ;;
serv*) printf '[%s]' "$@" ;;
esac
"""


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "a checkout"
    for name in ("scripts", "requirements"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "pyproject.toml", folder)
    (folder / "python").write_text(FAKE_PYTHON)
    (folder / "python").chmod(0o755)
    return folder


def run(checkout, *arguments, lacks=""):
    env = {"PATH": os.defpath, "PYTHON": str(checkout / "python"), "LACKS": lacks}
    command = [checkout / "scripts/run", *arguments]
    return subprocess.run(command, env=env, capture_output=True, text=True)


def test_the_run_script_installs_only_when_it_must_and_passes_its_arguments_on(checkout):
    assert run(checkout, lacks="network").returncode == 1
    assert run(checkout, "--passphrase", "a b").stdout == "installed\n[serve][--passphrase][a b]"
    assert run(checkout).stdout == "[serve]"
    (checkout / "requirements/run.txt").write_text("segno==1.6.0\n")
    assert run(checkout).stdout == "installed\n[serve]"


def test_the_run_script_runs_another_command_that_comes_first(checkout):
    done = run(checkout, "service", "install", "--share")
    assert done.stdout == "installed\n[service][install][--share]"


@pytest.mark.parametrize(
    ("lacks", "advice"),
    [("age", "3.11 or newer is needed; I found Python 3.9.2"), ("venv", "install python3-venv")],
)
def test_the_run_script_says_in_one_line_what_python_lacks(checkout, lacks, advice):
    done = run(checkout, lacks=lacks)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert advice in line
