"""The limits of a container, and of a system that forbids executable memory."""

import subprocess
import sys

import pytest

from minimax import resources

MB = 1 << 20
VERSION_2 = {
    "own": "0::/jobs/ours",
    "jobs/memory.max": 600 * MB,
    "jobs/memory.current": 300 * MB,
    "jobs/memory.stat": f"anon 5\ninactive_file {100 * MB}",
    "jobs/cpu.max": "max 100000",
    "jobs/ours/memory.max": "max",
    "jobs/ours/memory.current": 200 * MB,
    "jobs/ours/cpu.max": "250000 100000",
}
VERSION_1 = {  # from inside, the host's name for the group leads nowhere
    "own": "4:memory:/docker/abc\n2:cpu,cpuacct:/docker/abc\n1:name=systemd:/",
    "memory/memory.limit_in_bytes": 600 * MB,
    "memory/memory.usage_in_bytes": 300 * MB,
    "memory/memory.stat": f"inactive_file 7\ntotal_inactive_file {100 * MB}",
    "cpu,cpuacct/cpu.cfs_quota_us": 250000,
    "cpu,cpuacct/cpu.cfs_period_us": 100000,
}


@pytest.fixture
def container(tmp_path, monkeypatch):
    def enter(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")

    monkeypatch.setattr(resources, "OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(resources, "CGROUPS", tmp_path)
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(64), raising=False)
    return enter


@pytest.mark.parametrize("files", [VERSION_1, VERSION_2])
def test_a_container_has_its_own_limits(container, files):
    container(files)
    assert (resources.spare_memory(), resources.core_count.__wrapped__()) == (200 * MB, 3)


def test_without_a_container_the_machine_counts(container):
    container({"own": "1:cpu:/", "cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 100000})
    assert resources.core_count.__wrapped__() == 64


WITHOUT_EXECUTABLE_MEMORY = """
import ctypes, sys
if ctypes.CDLL(None).prctl(65, 1, 0, 0, 0):  # PR_SET_MDWE, with PR_MDWE_REFUSE_EXEC_GAIN
    sys.exit(77)
import games, minimax
for game in games.ends(range(300)), games.guess(310), games.guess(160, prior="uniform"):
    solution = minimax.solve(game)
    print(solution.method, solution.value)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs prctl")
def test_plain_python_takes_over_where_executable_memory_is_forbidden():
    import games
    from minimax import solve

    command = [sys.executable, "-c", WITHOUT_EXECUTABLE_MEMORY]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode == 77:
        pytest.skip("this kernel can't forbid executable memory")
    values = [solve(game).value for game in (games.guess(310), games.guess(160, prior="uniform"))]
    assert result.stdout.split() == f"memo 150 heaps {values[0]} cubic {values[1]}".split()
    assert result.stderr.count("forbids executable memory") == 1
