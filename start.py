"""Installs Plancanvas into `.venv` beside this file, then starts it. With `test` first, runs the tests instead."""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = str(ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
OLDEST_PYTHON = (3, 11)


def install(requirements: str) -> None:
    """Does nothing if these pinned requirements are installed already."""
    wanted = hashlib.sha256((ROOT / requirements).read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = ENVIRONMENT / f"{requirements}.installed"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing Plancanvas. The first time, this takes a few minutes.", file=sys.stderr, flush=True)
    if not (ENVIRONMENT / "pyvenv.cfg").exists() or subprocess.call([PYTHON, "-c", "import pip"]):
        venv.create(ENVIRONMENT, with_pip=True)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--requirement", ROOT / requirements, "--editable", ROOT], check=True, stdout=sys.stderr)
    stamp.write_text(wanted)


def install_from_debian(package: str) -> None:
    """Does nothing elsewhere, or where it would have to ask for a password."""
    if not (shutil.which("apt-get") and Path("/etc/debian_version").exists()):
        return
    if os.geteuid() != 0 and not (shutil.which("sudo") and subprocess.call(["sudo", "-n", "true"]) == 0):
        return
    apt = [*["sudo"] * (os.geteuid() != 0), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.call([*apt, "update"])
    subprocess.call([*apt, "install", "-y", package], stdout=subprocess.DEVNULL)


def install_postgresql() -> None:
    if not shutil.which("initdb") and not any(Path("/usr/lib/postgresql").glob("*/bin/initdb")):
        install_from_debian("postgresql")


def install_bubblewrap() -> None:
    if not shutil.which("bwrap"):
        install_from_debian("bubblewrap")


def install_chromium() -> None:
    """Prefers a Chromium that is there, then Debian's where it may be installed, then Playwright's."""
    if shutil.which("chromium"):
        return
    install_from_debian("chromium")
    if not shutil.which("chromium"):
        subprocess.run([PYTHON, "-m", "playwright", "install", "chromium"], check=True)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        print("Plancanvas needs Python 3.11 or newer.", file=sys.stderr)
        return 2
    job = arguments[0] if arguments else "serve"
    try:
        install("requirements-dev.txt" if job in ("test", "install") else "requirements.txt")
        if job == "test":
            install_chromium()
            install_postgresql()
            install_bubblewrap()
    except (subprocess.CalledProcessError, OSError) as error:
        print(f"The installation failed: {error}", file=sys.stderr)
        return 2
    if job == "install":
        return 0
    if job == "test":
        command = [PYTHON, "-m", "pytest", "--numprocesses=2", "--dist=loadgroup", *arguments[1:]]
        single = {"OPENBLAS_NUM_THREADS": "1"}  # Or each worker's idle threads spin on the other's core.
        return subprocess.call(command, cwd=ROOT, env=single | dict(os.environ))
    command = [PYTHON, "-m", "plancanvas", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # The app takes this process's place, so that stopping one stops the other.
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
