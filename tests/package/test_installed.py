"""The package as users get it: outside the checkout, from a wheel or a git URL."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PACKAGES = ("chronicle", "extract", "grammars", "neural", "nlg")
HEAVY = {"spacy", "rdflib", "torch", "fastapi", "networkx", "dask", "lxml", "numpy"}


def call(*command, **options):
    done = subprocess.run([str(part) for part in command], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    copy = tmp_path_factory.mktemp("source")
    for name in PACKAGES:
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("setup.cfg", "pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.org", "-C", copy)
    for step in (("init", "-q"), ("add", "."), ("commit", "-qm", "Test")):
        call(*git, *step)
    return copy


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_installed_elsewhere_it_writes_the_same_report(way, source, tmp_path, examples, run):
    pip, site = (sys.executable, "-m", "pip"), tmp_path / "site"
    wanted = f"git+{source.as_uri()}"
    if way == "wheel":
        call(*pip, "wheel", "-q", "--no-deps", "-w", tmp_path, source)
        [wanted] = tmp_path.glob("*.whl")
    call(*pip, "install", "-q", "--no-deps", "--no-compile", "--target", site, wanted)
    shipped = {path.relative_to(source) for name in PACKAGES for path in (source / name).rglob("*") if path.is_file()}
    assert not [path for path in shipped if not (site / path).exists()]
    elsewhere = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(site), "TZ": "Pacific/Kiritimati"}}
    assert call(sys.executable, "-c", "import nlg; print(nlg.__file__)", **elsewhere).startswith(str(site))
    record = examples / ("casebook/uk-breast/records" if way == "wheel" else "records")
    assert call(site / "bin/chronicle", "report", record, **elsewhere) == run(f"report {record}").stdout


def test_the_default_path_imports_nothing_heavy(run, examples, bundle):
    run(f"ingest {examples / 'casebook/uk-breast/records'}", {"a.json": bundle()})
    script = """if True:
        import sys
        from chronicle.cli.main import main
        for line in (["report", "a.json"], ["report"], ["brief"], ["referral"]):
            main(line, standalone_mode=False)
        print(*sys.modules)"""
    assert not HEAVY & set(call(sys.executable, "-c", script).splitlines()[-1].split())


def test_every_command_has_help(run):
    commands = run("--help").stdout.partition("Commands:")[2].strip().splitlines()
    assert len(commands) > 12
    for line in commands:
        assert "Usage:" in run(f"{line.split()[0]} --help").stdout
