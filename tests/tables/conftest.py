import pytest

from minimax import read_table


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Write text or bytes to a file, and read it as a table."""
    monkeypatch.chdir(tmp_path)

    def read(content, column=None, name="builds.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(name, column, **options)

    return read
