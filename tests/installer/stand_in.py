"""A Pi in a scratch folder. Its system commands are in `commands.sh`, and keep their state in files."""

import shutil
from pathlib import Path

from installer.command import main
from installer.pi import BOOT_CONFIG, Pi

ROOT = Path(__file__).parents[2]
FAKED = (
    "apt-cache apt-get apt-mark dpkg dpkg-query getconf gpasswd groupadd id python3 sudo systemctl udevadm"
)
CONFIG = "dtparam=audio=on\ndtoverlay=vc4-kms-v3d\n\n[cm4]\notg_mode=1\n\n[all]\n"
MODEL = "sys/firmware/devicetree/base/model"


class StandIn:
    def __init__(self, folder, monkeypatch, release="bookworm"):
        self.root, self.state = folder / "pi", folder / "state"
        self.home = self.root / "home/ref"
        self.clone = self.home / "Ref's 100% buzzref"
        self.config = self.root / BOOT_CONFIG
        glib = "libglib2.0-0t64" if release == "trixie" else "libglib2.0-0"
        for path, text in {
            self.root / MODEL: "Raspberry Pi 5 Model B Rev 1.0\0",
            self.root / "etc/os-release": f'PRETTY_NAME="Debian ({release})"\nVERSION_CODENAME={release}\n',
            self.root / "etc/rpi-issue": "Raspberry Pi reference\n",
            self.root / "etc/lightdm/lightdm.conf": "[Seat:*]\nautologin-user=ref\n",
            self.config: CONFIG,
            self.home / ".local/share/buzzref/games/final.game": "21-17",
            self.clone / "pyproject.toml": "[project]\n",
            self.clone / "vision/kernel.py": "",
            self.state / "packages": f"{glib}\npython3\nraspberrypi-sys-mods\nrpicam-apps-lite\nold-orphan\n",
            self.state / "unwanted": "old-orphan\n",
            self.state / "groups": "ref\nvideo\n",
            self.state / "user": "ref\n",
            self.state / "architecture": "arm64\n",
            self.state / "calls": "",
        }.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        shutil.copytree(ROOT / "scripts/packages", self.clone / "scripts/packages")
        shutil.copy(ROOT / "scripts/set-up", self.clone / "scripts")
        (folder / "bin").mkdir()
        for name in FAKED.split():
            (folder / "bin" / name).symlink_to(Path(__file__).with_name("commands.sh"))
        monkeypatch.setenv("PATH", f"{folder / 'bin'}:/usr/bin:/bin")
        monkeypatch.setenv("STATE", str(self.state))
        monkeypatch.delenv("PYTHON", raising=False)

    def set_up(self, *options):
        return main(options, Pi(self.root, self.home, self.clone))

    def listed(self, name):
        return (self.state / name).read_text().splitlines()

    def add(self, name, line):
        with (self.state / name).open("a") as file:
            print(line, file=file)

    def take_calls(self):
        """Of the commands that change something, since the last time."""
        calls = self.listed("calls")
        (self.state / "calls").write_text("")
        return calls

    def everything(self):
        files = {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}
        return files, sorted(self.listed("packages")), sorted(self.listed("groups"))
