"""start.py, with every command that it would run only recorded."""

import subprocess
from types import SimpleNamespace

import pytest
from packaging.specifiers import SpecifierSet

import start
from layout import LEAST_MACOS, PROJECT


@pytest.fixture
def machine(monkeypatch):
    def arrange(system="Linux", processor="x86_64", version="2.36", python=(3, 11), libc="glibc"):
        monkeypatch.setattr(start, "sys", SimpleNamespace(version_info=python))
        monkeypatch.setattr("platform.system", lambda: system)
        monkeypatch.setattr("platform.machine", lambda: processor)
        monkeypatch.setattr("platform.mac_ver", lambda: (version,))
        monkeypatch.setattr("platform.libc_ver", lambda: (libc, version))
        monkeypatch.setattr("sysconfig.get_platform", lambda: processor)
        return start.unsupported()

    return arrange


@pytest.fixture
def install(monkeypatch, tmp_path):
    """Gives the commands run on a Debian that lacks libEGL, where those with `failing` fail."""
    monkeypatch.setattr(start, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr("sys.path", [])
    monkeypatch.setattr("platform.system", lambda: "Linux")
    monkeypatch.setattr("os.geteuid", lambda: 1000, raising=False)
    monkeypatch.setattr("shutil.which", lambda name, path=None: name == "apt-get")
    monkeypatch.setattr("kakiwake.system_libraries._loads", lambda name: "EGL" not in name)

    def install(extra="export", failing=("--no-index",)):
        commands = []

        def run(command, check=False, **_):
            commands.append(" ".join(map(str, command)))
            failed = any(word in commands[-1] for word in failing)
            if failed and check:
                raise subprocess.CalledProcessError(1, command)
            return SimpleNamespace(returncode=int(failed))

        monkeypatch.setattr("subprocess.run", run)
        start.install(extra)
        return "\n".join(commands)

    return install


def test_the_limits_agree_with_the_project_and_the_app(machine):
    allowed = SpecifierSet(PROJECT["requires-python"])
    for minor in range(8, 20):
        assert (machine(python=(3, minor)) is None) == (f"3.{minor}" in allowed)
    assert machine("Darwin", "arm64", LEAST_MACOS) is None
    assert machine("Darwin", "arm64", f"{float(LEAST_MACOS) - 0.1}")


@pytest.mark.parametrize(
    ("computer", "needed"),
    [
        (("Windows", "win-amd64"), None),
        (("Windows", "win-arm64"), "x64"),
        (("Windows", "win32"), "64-bit"),
        (("Darwin", "arm64", "26.1"), None),
        (("Darwin", "x86_64", "15.0"), "Apple silicon"),
        (("Linux", "x86_64", "2.31"), "2.34"),
        (("Linux", "aarch64", "2.36"), "2.39"),
        (("Linux", "aarch64", "2.39"), None),
        (("Linux", "riscv64", "2.41"), "x86-64"),
        (("Linux", "x86_64", "", (3, 12), "musl"), "glibc"),
    ],
)
def test_a_computer_without_wheels_is_told_what_is_needed(machine, computer, needed):
    obstacle = machine(*computer)
    assert needed in obstacle if needed else obstacle is None


def test_the_first_start_installs_everything_and_the_second_nothing(install):
    commands = install()
    steps = ["sudo apt-get install --yes libegl1 ", "-m venv", "+cpu", "--editable .[export]"]
    places = [commands.index(step) for step in steps]
    assert places == sorted(places)
    assert install() == ""
    assert install("test").endswith(".[test]")


def test_a_torch_that_is_there_is_kept(install):
    assert "+cpu" not in install(failing=())


def test_it_goes_on_without_root_or_the_cpu_build_and_says_so(install, capsys):
    assert install(failing=("sudo", "torch")).endswith(".[export]")
    said = capsys.readouterr().err
    assert "could not be installed" in said
    assert "CUDA" in said


def test_a_failed_installation_is_tried_again(install):
    with pytest.raises(subprocess.CalledProcessError):
        install(failing=("--editable",))
    assert "--editable" in install()
