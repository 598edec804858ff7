"""An arm64 Debian in a folder, with the real wheels. qemu is called by name, so nothing is mounted."""

import platform
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

PROJECT = Path(__file__).parents[3]
QEMU = "qemu-aarch64-static"
CPU = "cortex-a76"  # A Pi 5's.
_LOADS = """
import platform, av, cv2, numba, numpy, PySide6.QtWidgets
found = (f"{one.__name__} {one.__version__}" for one in (av, cv2, numba, numpy, PySide6))
print(f"{platform.machine()}, Python {platform.python_version()}:", ", ".join(found))
"""


def build(root):
    """Gives a program that runs the arm64 Python."""
    if not (root / "unpacked").exists():
        _bootstrap(root)
    python = root / "usr/bin/emulated-python"
    # It gives its own name as the interpreter's, so that the processes which Buzzref starts are emulated too.
    command = [QEMU, "-cpu", CPU, "-L", str(root), "-0", str(python), str(root / "usr/bin/python3")]
    settings = [f"NUMBA_CPU_NAME={CPU}", "NUMBA_CPU_FEATURES=", f"PYTHONPATH={root / 'wheels'}"]
    python.write_text(f'#!/bin/sh\nexec env {shlex.join([*settings, *command])} "$@"\n')
    python.chmod(0o755)
    _install_wheels(root, python)
    subprocess.run([python, "-c", _LOADS], check=True)
    return python


def _bootstrap(root):
    listed = (PROJECT / "scripts/packages/console.txt").read_text().splitlines()
    packages = ["python3", *(name for name in listed if not name.startswith("#"))]
    release = platform.freedesktop_os_release()["VERSION_CODENAME"]
    asking = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian", f"Codename: {release}"]
    if not (mirrors := subprocess.check_output(asking, text=True).split()):
        sys.exit("apt knows no Debian archive. Run 'apt update' on Debian.")
    options = ["--foreign", "--arch=arm64", "--variant=minbase", f"--include={','.join(packages)}"]
    subprocess.run(
        ["debootstrap", *options, release, root, mirrors[0]], check=True, stdout=subprocess.DEVNULL
    )
    # The second stage would run each package's set-up, which takes a chroot and a change to the kernel's
    # settings. Libraries need only unpacking.
    for package in sorted(root.glob("var/cache/apt/archives/*.deb")):
        files = subprocess.check_output(["dpkg-deb", "--fsys-tarfile", package])
        subprocess.run(["tar", "-x", "--keep-directory-symlink", "-C", root], input=files, check=True)
    (root / "unpacked").touch()


def _install_wheels(root, python):
    needed = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["dependencies"]
    stamp = root / "wheels.txt"
    if stamp.exists() and stamp.read_text().splitlines() == needed:
        return
    asking = "import platform; print(platform.python_version(), platform.libc_ver()[1])"
    version, glibc = subprocess.check_output([python, "-c", asking], text=True).split()
    tags = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, int(glibc.split(".")[1]) + 1))]
    options = ["--target", root / "wheels", "--upgrade", "--only-binary=:all:", "--python-version", version]
    options += ["--quiet", "--no-compile", *(f"--platform={tag}_aarch64" for tag in tags)]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, *needed], check=True)
    stamp.write_text("\n".join(needed))
