import pytest

from edad.cli.desktop import icons


@pytest.fixture(autouse=True)
def _a_home_of_its_own(tmp_path, monkeypatch):
    for name in ("HOME", "APPDATA", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    # Windows finds these folders through its shell, and not through a variable.
    for finder in ("user_data_path", "user_desktop_path"):
        monkeypatch.setattr(icons, finder, lambda **_: tmp_path / "home")
    monkeypatch.setenv("EDAD_DOCUMENTS", str(tmp_path / "Documents"))
