"""Runs Kakiwake from a clone, first installing whatever is missing.

    python3 start.py [ARGUMENT...]          as `kakiwake`
    python3 start.py --test [ARGUMENT...]   as `pytest`

Python packages go into .venv. Once they are there, starting needs no network. An old Python must
get as far as the message that it is too old, so the syntax here is kept plain.
"""

from __future__ import annotations

import hashlib
import os
import platform
import shutil
import signal
import subprocess
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
# The limits are those of the wheels of PyTorch, ONNX Runtime, PySide6 and fugashi.
PYTHONS = ((3, 11), (3, 14))
LEAST_MACOS = 14
_LEAST_GLIBC = {"x86_64": (2, 34), "aarch64": (2, 39)}
_PIP_INSTALL: tuple[str | Path, ...] = (PROGRAMS / "python", "-m", "pip", "install")
_CPU_TORCH_INDEX = "https://download.pytorch.org/whl/cpu"


def main(arguments: list[str]) -> int:
    obstacle = unsupported()
    if obstacle:
        sys.exit(obstacle)
    testing = arguments[:1] == ["--test"]
    try:
        install("test" if testing else "export")
    except subprocess.CalledProcessError:
        sys.exit("The installation failed, for the reason above. Run this again to go on with it.")
    except KeyboardInterrupt:
        return 130
    # Ctrl-C reaches the child too, which decides what it means.
    signal.signal(signal.SIGINT, lambda *_: None)
    if testing:
        return subprocess.call([PROGRAMS / "python", "-m", "pytest", *arguments[1:]], cwd=ROOT)
    return subprocess.call([PROGRAMS / "kakiwake", *arguments])


def unsupported() -> str | None:
    """Why no installation can work here, if that is so."""
    if not PYTHONS[0] <= tuple(sys.version_info[:2]) <= PYTHONS[1]:
        oldest, newest = (".".join(map(str, each)) for each in PYTHONS)
        return f"Kakiwake needs Python {oldest} to {newest}, not {platform.python_version()}."
    system, machine = platform.system(), platform.machine()
    if system == "Windows":
        supported = sysconfig.get_platform() == "win-amd64"
        needed = "the 64-bit Python for x64 processors"
    elif system == "Darwin":
        supported = machine == "arm64" and _numbers(platform.mac_ver()[0]) >= (LEAST_MACOS,)
        needed = f"macOS {LEAST_MACOS} or later, Apple silicon, and a Python built for it"
    else:
        library, version = platform.libc_ver()
        least = _LEAST_GLIBC.get(machine)
        supported = library == "glibc" and least is not None and _numbers(version) >= least
        needed = "Linux with glibc 2.34 or later on x86-64, or 2.39 or later on ARM"
    return None if supported else f"The libraries that Kakiwake uses need {needed}."


def install(extra: str) -> None:
    project = (ROOT / "pyproject.toml").read_bytes()
    stamp, digest = ENVIRONMENT / f"kakiwake-{extra}.stamp", hashlib.sha256(project).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    on_linux = platform.system() == "Linux"
    if on_linux:
        _install_system_packages()
    if not shutil.which("python", path=PROGRAMS):
        _run(sys.executable, "-m", "venv", "--without-pip", ENVIRONMENT)
    if not shutil.which("pip", path=PROGRAMS):
        _run(PROGRAMS / "python", "-m", "ensurepip", "--default-pip")
    if on_linux:
        _install_cpu_torch(project.decode())
    _run(*_PIP_INSTALL, "--editable", f".[{extra}]")
    stamp.write_text(digest)


def _install_system_packages() -> None:
    """A failure is passed over: the command line needs none of Qt's, and the editor names them."""
    sys.path[:0] = [str(ROOT / "engine"), str(ROOT / "resources")]
    from kakiwake.system_libraries import missing_debian_packages

    packages = missing_debian_packages()
    if not find_spec("ensurepip"):
        packages.append(f"python3.{sys.version_info[1]}-venv")
    if not (shutil.which("fc-list") and subprocess.check_output(["fc-list", ":lang=ja"])):
        packages += ["fontconfig", "fonts-noto-cjk"]
    if not packages:
        return
    _say(f"The system lacks what Debian and Ubuntu call {' '.join(packages)}.")
    if shutil.which("apt-get"):
        apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
        try:
            # One dead source fails an update, and the others' packages may still be had.
            _succeeds(*apt, "update")
            _run(*apt, "install", "--yes", *packages)
        except (OSError, subprocess.CalledProcessError):
            _say("They could not be installed. Going on without them.")


def _install_cpu_torch(project: str) -> None:
    """PyPI's build for Linux depends on CUDA, which preparing a model does not use."""
    import tomllib

    extras = tomllib.loads(project)["project"]["optional-dependencies"]
    (torch,) = (line for line in extras["export"] if line.startswith("torch=="))
    pip = (*_PIP_INSTALL, "--no-deps")
    if subprocess.run([*pip, "--no-index", torch], capture_output=True).returncode == 0:
        return
    if not _succeeds(*pip, "--retries=1", f"--index-url={_CPU_TORCH_INDEX}", f"{torch}+cpu"):
        _say("PyTorch's CPU build could not be had. Taking PyPI's, with 2.7 GB of CUDA libraries.")


def _run(*command: str | Path) -> None:
    """Standard input and output are kept for Kakiwake, as in `start.py check - --format json`."""
    _say("> " + " ".join(map(str, command)))
    subprocess.run(command, check=True, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr)


def _succeeds(*command: str | Path) -> bool:
    try:
        _run(*command)
    except subprocess.CalledProcessError:
        return False
    return True


def _say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in version.split(".") if part.isdigit())


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
