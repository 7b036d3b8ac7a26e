"""Wraps a command so that bubblewrap runs it: with no network and no home folder, and within limits."""

import functools
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from plancanvas.domain.values import wording
from plancanvas.execution.connections import Sandbox
from plancanvas.execution.failures import Blocked

_SYSTEM = (
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc/ld.so.cache",
    "/etc/alternatives",
    "/etc/localtime",
)
_FOR_THE_NETWORK = ("/etc/resolv.conf", "/etc/hosts", "/etc/nsswitch.conf", "/etc/ssl/certs", "/etc/pki")
_OF_A_PROGRAM = ("bin", "lib", "lib64", "pyvenv.cfg")
_APART = (
    "--unshare-all",
    "--die-with-parent",
    "--new-session",
    "--cap-drop",
    "ALL",
    "--proc",
    "/proc",
    "--dev",
    "/dev",
)
_MOST_LINKS = 20


def _refusal(reason: str) -> Blocked:
    return Blocked(f"Its sandbox cannot start, so it was not run: {reason}.")


def _bound(flag: str, paths: Sequence[str | Path]) -> list[str]:
    return [part for path in dict.fromkeys(map(str, paths)) for part in (flag, path, path)]


def confined(command: Sequence[str], box: Sandbox) -> list[str]:
    """Raises `Blocked` where it cannot be confined."""
    if sys.platform != "linux":
        raise _refusal("bubblewrap needs Linux")
    if not (bwrap := shutil.which("bwrap")):
        raise _refusal("bubblewrap (bwrap) is not installed")
    if not (prlimit := shutil.which("prlimit")):
        raise _refusal("prlimit, of util-linux, is not installed")
    if not (program := shutil.which(command[0])):
        raise _refusal(f"there is no program {wording.clip(command[0], 80)}")
    read, write = ([Path(own).expanduser().absolute() for own in paths] for paths in (box.read, box.write))
    if absent := next((path for path in [*read, *write] if not path.exists()), None):
        raise _refusal(f"its folder {absent} does not exist")
    _try_once(bwrap)
    size, start = str(box.megabytes * 2**20), Path(program).absolute()
    arguments = [str(Path(own).absolute()) if _is_file(own) else own for own in command[1:]]
    return [
        *(prlimit, f"--data={size}", f"--cpu={box.cpu_seconds}", "--core=0", "--", bwrap, *_APART),
        *["--share-net"] * box.network,
        *("--size", size, "--tmpfs", "/tmp", "--size", size, "--tmpfs", "/dev/shm"),
        *("--setenv", "HOME", "/tmp", "--chdir", "/tmp"),
        *_bound("--ro-bind-try", [*_SYSTEM, *_FOR_THE_NETWORK * box.network, *_needed_by(start)]),
        *_bound("--ro-bind", [*filter(_is_file, arguments), *read]),
        *_bound("--bind", write),
        *("--remount-ro", "/dev", "--remount-ro", "/", "--", str(start), *arguments),
    ]


def _is_file(text: str) -> bool:
    try:
        return Path(text).is_file()
    except (OSError, ValueError):
        return False


def _needed_by(program: Path) -> Iterator[Path]:
    """The program and its libraries, and the same for what it links to and for a script's interpreter."""
    for _ in range(_MOST_LINKS):
        if not any(program.is_relative_to(own) for own in _SYSTEM):
            top = program.parent.parent
            is_installed = program.parent.name == "bin" and top != Path.home()
            yield from [top / part for part in _OF_A_PROGRAM] if is_installed else [program]
        if program.is_symlink():
            program = Path(os.path.normpath(program.parent / program.readlink()))
            continue
        with program.open("rb") as file:
            words = file.readline(500).decode(errors="replace").split()
        if not "".join(words).startswith("#!"):
            return
        named = [own for own in " ".join(words)[2:].split() if not own.endswith("/env") and own[0] != "-"]
        if not named or not (interpreter := shutil.which(named[0])):
            return
        program = Path(interpreter).absolute()


@functools.cache
def _try_once(bwrap: str) -> None:
    """Many containers forbid the namespaces that it needs. Only a success is remembered."""
    probe = [bwrap, *_APART, *_bound("--ro-bind-try", _SYSTEM), "--size", "4096", "--tmpfs", "/tmp", "--", "/bin/true"]
    try:
        done = subprocess.run(probe, capture_output=True, text=True, errors="replace", timeout=20, check=False)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise _refusal(wording.clip(str(getattr(error, "strerror", "bubblewrap hangs")), 200)) from None
    if done.returncode:
        raise _refusal(wording.clip(done.stderr.strip().rstrip("."), 200) or "bubblewrap failed")
