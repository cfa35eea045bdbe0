import pytest


@pytest.fixture(autouse=True)
def built_program(build, tmp_path, monkeypatch):
    """The package uses the program under test, away from the user's settings."""
    monkeypatch.setenv("GATEWALK_PROGRAM", str(build / "bin" / "gatewalk"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("LANGSMITH_TRACING_V2", "false")
    monkeypatch.chdir(tmp_path)
