"""A stand-in for `cv2.VideoCapture` on Video4Linux, after OpenCV's cap_v4l.cpp and the uvcvideo driver."""

from collections import deque

import cv2
import numpy as np

MJPG, YUYV = (int.from_bytes(code, "little") for code in (b"MJPG", b"YUYV"))
AUTOMATICS = {
    cv2.CAP_PROP_EXPOSURE: (cv2.CAP_PROP_AUTO_EXPOSURE, 1),
    cv2.CAP_PROP_FOCUS: (cv2.CAP_PROP_AUTOFOCUS, 0),
    cv2.CAP_PROP_WB_TEMPERATURE: (cv2.CAP_PROP_AUTO_WB, 0),
}
CONTROLS = {  # Lowest, highest, step, and the value at power-up.
    cv2.CAP_PROP_AUTO_EXPOSURE: (0, 3, 1, 3),
    cv2.CAP_PROP_EXPOSURE: (3, 2047, 1, 250),
    cv2.CAP_PROP_GAIN: (0, 255, 1, 0),
    cv2.CAP_PROP_AUTOFOCUS: (0, 1, 1, 1),
    cv2.CAP_PROP_FOCUS: (0, 250, 5, 0),
    cv2.CAP_PROP_AUTO_WB: (0, 1, 1, 1),
    cv2.CAP_PROP_WB_TEMPERATURE: (2000, 6500, 1, 4000),
}
SHARP_AT = 35


class Webcam:
    """The device. Its pictures are a tenth of the size that it reports, to keep the tests quick."""

    def __init__(self, devices):
        self.devices = devices
        self.link = devices / "v4l/by-id/usb-Acme_Webcam-video-index0"
        self.link.parent.mkdir(parents=True)
        self.controls, self.formats = dict(CONTROLS), {MJPG: 30, YUYV: 5}
        self.light, self.time_s, self.slowdown, self.broken, self.busy = 1.0, 5000.0, 1, 0, False
        self.noise = np.random.default_rng(0)
        self.plug(2)

    def plug(self, number):
        self.node = self.devices / f"video{number}"
        self.node.touch()
        self.link.symlink_to(self.node)
        self.values = {control: limits[3] for control, limits in CONTROLS.items()}

    def unplug(self):
        self.node.unlink()
        self.link.unlink()
        self.node = None

    def picture(self, values):
        scene = np.full((108, 192, 3), (0.1, 0.4, 0.15), np.float32)
        scene[:, np.arange(192) % 24 < 4] = 1
        scene = cv2.GaussianBlur(scene, (0, 0), 0.3 + abs(values[cv2.CAP_PROP_FOCUS] - SHARP_AT) / 25)
        level = 2 * self.light * values[cv2.CAP_PROP_EXPOSURE] * (1 + values[cv2.CAP_PROP_GAIN] / 32)
        level = 220 if values[cv2.CAP_PROP_AUTO_EXPOSURE] == 3 else level
        return np.clip(scene * level + self.noise.normal(0, 2, (108, 192, 1)), 0, 255).astype(np.uint8)


class Capture:
    def __init__(self, webcam):
        self.webcam, self.node = webcam, None

    def open(self, name, api):
        assert api == cv2.CAP_V4L2
        self.node = self.webcam.node if name == str(self.webcam.node) else None
        self.format, self.convert, self.stamp_ms, self.queue = YUYV, True, 0, deque()

    def isOpened(self):
        return self.node is not None

    def release(self):
        self.node = None

    def get(self, control):
        stream = {
            cv2.CAP_PROP_FOURCC: self.format,
            cv2.CAP_PROP_FPS: self.webcam.formats[self.format],
            cv2.CAP_PROP_POS_MSEC: self.stamp_ms,
        }
        return float(
            stream.get(control, self.webcam.values[control] if control in self.webcam.controls else -1)
        )

    def set(self, control, value):
        if control == cv2.CAP_PROP_FOURCC and value in self.webcam.formats:
            self.format = value
        elif control == cv2.CAP_PROP_CONVERT_RGB:
            self.convert = bool(value)
        elif control in self.webcam.controls:
            automatic, manual = AUTOMATICS.get(control, (None, None))
            if self.webcam.values.get(automatic) != manual:
                return False  # The driver refuses a control while its automatic is on.
            low, high, step, _ = self.webcam.controls[control]
            stepped = (low + (round(value) - low + step // 2) % 2**32 // step * step) % 2**32
            self.webcam.values[control] = min(max(stepped, low), high)
        else:
            return control in (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT, cv2.CAP_PROP_FPS)
        return True

    def read(self):
        webcam = self.webcam
        if self.node is None or self.node is not webcam.node or webcam.busy:
            return False, None
        while len(self.queue) < 5:  # Four frames were taken before any change.
            self.queue.append(dict(webcam.values))
        webcam.time_s += webcam.slowdown / webcam.formats[self.format]
        self.stamp_ms = webcam.time_s * 1000
        image = webcam.picture(self.queue.popleft())
        if self.convert:
            return True, image
        assert self.format == MJPG
        row = cv2.imencode(".jpg", image)[1].reshape(1, -1)
        webcam.broken -= 1
        return True, row[:, :900] if webcam.broken >= 0 else row
