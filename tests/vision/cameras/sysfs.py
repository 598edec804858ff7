"""A stand-in for /sys/class/video4linux, laid out as the kernel's v4l2-dev.c and uvcvideo make it."""

import shutil


class Sysfs:
    def __init__(self, folder, monkeypatch):
        self.folder = folder / "sys"
        monkeypatch.setattr("vision.cameras.listing.SYSFS", self.folder)

    def add(self, number, name, bus="usb"):
        """A program's camera is on no bus. A USB one has a second node, for metadata."""
        for index in range(2 if bus == "usb" else 1):
            node = self.folder / f"video{number + index}"
            node.mkdir(parents=True)
            (node / "name").write_text(f"{name}\n", "utf-8")
            (node / "index").write_text(f"{index}\n")
            if bus:
                (node / "device").mkdir()
                (node / "device/subsystem").symlink_to(self.folder / "bus" / bus)

    def clear(self):
        shutil.rmtree(self.folder)
