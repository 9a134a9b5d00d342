"""A wheel and a git URL install the same files, which work from any folder and write only there.

Nothing is downloaded: the dependencies are those of the Python that runs the tests.
"""

import os
import shutil
import subprocess
import sys

import pytest

from mupq.base.paths import ROOT
from mupq.images import build

PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check", "--no-cache-dir")
OFFLINE = ("--no-index", "--no-deps", "--no-build-isolation")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def files(folder, skip=()):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {p.relative_to(folder): p.read_bytes() for p in found if not set(skip) & set(p.parts)}


def install(tmp_path):
    """From a repository of the project as it is now, committed or not."""
    project = tmp_path / "project"
    project.mkdir()
    for name in ("budgets", "common", "crypto_sign", "libopencm3", "mk", "mupq"):
        shutil.copytree(ROOT / name, project / name, symlinks=True)
    for file in filter(os.path.isfile, ROOT.iterdir()):
        if file.name != ".git":
            shutil.copy(file, project)
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    git = ("git", "-C", project, "-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for words in (["init"], ["add", "."], ["commit", "--no-verify", "--no-gpg-sign", "-m", "All"]):
        run(*git, *words, env=env)
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", tmp_path, project)
    (wheel,) = tmp_path.glob("lithe_mldsa-*-py3-none-any.whl")
    places = {tmp_path / "from a wheel": wheel, tmp_path / "from git": f"git+{project.as_uri()}"}
    for place, source in places.items():
        run(*PIP, "install", *OFFLINE, "--no-compile", "--target", place, source, env=env)
    shutil.rmtree(project)
    return places


@pytest.mark.audit
def test_installed_commands(tmp_path):
    site, other = install(tmp_path)
    installed = files(site)
    assert files(site / "mupq") == files(other / "mupq")

    here, home, scratch = (tmp_path / name for name in ("my #1 fold\xe9r", "home", "scratch"))
    for folder in (here, home, scratch):
        folder.mkdir()
    env = {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(scratch)}
    env["PYTHONDONTWRITEBYTECODE"] = "1"

    def lithe(*words, place=site):
        return run(place / "bin" / "lithe", *words, cwd=here, env=env | {"PYTHONPATH": str(place)})

    out = lithe("bench", "-i", "2", "ml-dsa-44", "--impl", "m4-stack")
    assert "ml-dsa-44 - m4-stack SUCCESSFUL" in out
    assert "stale" not in lithe("report", "md", place=other)
    assert "m4-stack is the fastest" in lithe("fit", "--ram", "6K", "--op", "sign")
    lithe("report")
    lithe("keygen", "--secret", "secret.pem", "--public", "public.pem")
    lithe("export", "m4-stack", "exported", place=other)
    lithe("ds2", "demo", "-n", "2")

    made = {".lithe", "benchmarks", "report.html", "secret.pem", "public.pem", "exported"}
    assert {path.name for path in here.iterdir()} == made
    assert (here / "exported" / "LICENSE-MIT").exists()
    assert files(site) == installed and not [*home.iterdir(), *scratch.iterdir()]


@pytest.fixture
def as_installed(monkeypatch, tmp_path):
    monkeypatch.setattr("mupq.base.paths.INSTALLED", True)
    monkeypatch.delenv("LITHE_WORK", raising=False)
    monkeypatch.chdir(tmp_path)


def test_builds_go_where_they_are_told(as_installed, lithe, monkeypatch, tmp_path):
    assert build.Config().folder.is_relative_to(tmp_path / ".lithe")
    monkeypatch.setenv("LITHE_WORK", "elsewhere")
    assert build.Config().folder.is_relative_to(tmp_path / "elsewhere")
    (tmp_path / "a file").touch()
    monkeypatch.setenv("LITHE_WORK", "a file")
    status, _, errors = lithe("stack", "ml-dsa-44", "--impl", "m4-stack")
    assert status == 1 and "name another folder in LITHE_WORK" in errors


def test_a_read_only_folder_falls_back_on_the_cache(as_installed, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write anywhere
    assert build.Config().folder.is_relative_to(tmp_path / "cache" / "lithe")
