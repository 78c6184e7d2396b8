import json
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

from reportgen.cli import app
from tests.helpers import program

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@dataclass
class Run:
    status: int
    stdout: str
    stderr: str

    @property
    def document(self):
        assert self.status in (0, 3), self.stderr
        return json.loads(self.stdout)

    def assert_refused(self, *words):
        assert self.status == 2, self.stdout + self.stderr
        for word in words:
            assert word in self.stderr


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs the command in an empty folder, after writing `files` there. A crash fails the test."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, files=None, stdin=None):
        for name, content in (files or {}).items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        result = CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)
        return Run(result.exit_code, result.stdout, result.stderr)

    return run


@pytest.fixture
def read(command):
    """Like `command`, with the JSON on standard output and no HTML."""
    return lambda *arguments, **more: command(*arguments, "--no-html", "--json", "-", **more)


@pytest.fixture(scope="session")
def spark():
    program("java")
    from pyspark import sql

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        builder = sql.SparkSession.builder.master("local[1]")
        settings = {"ui.enabled": "false", "driver.host": "127.0.0.1", "sql.shuffle.partitions": "2"}
        with builder.config(
            map={f"spark.{key}": value for key, value in settings.items()}
        ).getOrCreate() as session:
            yield session
