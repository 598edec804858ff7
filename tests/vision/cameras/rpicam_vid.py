"""A stand-in for the rpicam-vid program, after its options.cpp, output.cpp and rpicam_vid.cpp.

Files in its working folder steer it: `absent`, `busy`, `loose`, `bright`, `fixed-focus`, `listing` and
`field.yuv`.
It logs each run to `runs`, and its tuning to `tuned`.
"""

import argparse
import itertools
import os
import sys
import time
from pathlib import Path

LISTING = """Available cameras
-----------------
0 : imx708 [4608x2592 10-bit RGGB] (/base/axi/pcie@120000/rp1/i2c@88000/imx708@1a)
    Modes: 'SRGGB10_CSI2P' : 1536x864 [120.13 fps - (768, 432)/3072x1728 crop]
                             2304x1296 [56.03 fps - (0, 0)/4608x2592 crop]
                             4608x2592 [14.35 fps - (0, 0)/4608x2592 crop]
"""
LEAST_GAIN = 1.122807
PLANES = (200, 1), (110, 4), (140, 4)
BLUE_GREEN_RED = 168, 198, 217
"""What those levels of Y, U and V are in JPEG's colour space, which rpicam-vid uses for yuv420 too."""


def options():
    parser = argparse.ArgumentParser(allow_abbrev=False)
    for flag in ("list-cameras", "nopreview", "flush"):
        parser.add_argument(f"--{flag}", action="store_true")
    for name in ("timeout", "width", "height", "quality", "framerate", "shutter", "gain", "lens-position"):
        parser.add_argument(f"--{name}", type=float)
    for name in ("mode", "metadata", "output", "awbgains", "tuning-file"):
        parser.add_argument(f"--{name}")
    parser.add_argument("--codec", choices=["h264", "mjpeg", "yuv420"])
    parser.add_argument("--metadata-format", choices=["json", "txt"])
    parser.add_argument("--denoise", choices=["auto", "off", "cdn_off", "cdn_fast", "cdn_hq"])
    parser.add_argument("--awb", choices=["auto", "incandescent", "fluorescent", "indoor", "daylight"])
    parser.add_argument("--autofocus-mode", choices=["default", "manual", "auto", "continuous"])
    return parser.parse_args()


def metadata(args, folder, count):
    settled, bright = min(count / 40, 1), (folder / "bright").exists()
    metered_us, metered_gain = (3000, LEAST_GAIN) if bright else (15000, 2)
    lines = [
        f"ExposureTime={int(args.shutter // 13 * 13 if args.shutter else 1000 + metered_us * settled)}",
        f"ColourGains=[ {(args.awbgains or '1.900000,2.100000').replace(',', ', ')} ]",
        f"SensorTimestamp={int(7e12 + count * 1e9 / args.framerate)}",
        "ScalerCrop=(0, 0)/4608x2592",
        f"AnalogueGain={max(args.gain or metered_gain, LEAST_GAIN):f}",
        "DigitalGain=1.000000",
        f"PispStatsOutput=[ {'0, ' * 400}0 ]",
    ]
    if not (folder / "fixed-focus").exists():
        manual = args.autofocus_mode == "manual"
        lines.append(f"LensPosition={args.lens_position if manual else 1.1 * settled:f}")
    return "\n".join(lines) + "\n\n"


def listing(folder):
    return (folder / "listing").read_text() if (folder / "listing").exists() else LISTING


def main(folder):
    args = options()
    if args.list_cameras:
        return print("No cameras available!" if (folder / "absent").exists() else listing(folder))
    with (folder / "runs").open("a") as runs:
        print(os.getpid(), *sys.argv[1:], file=runs)
    if args.tuning_file:
        (folder / "tuned").write_text(Path(args.tuning_file).read_text())
    if (folder / "busy").exists():
        print("ERROR: *** failed to acquire camera /base/axi/imx708@1a ***", file=sys.stderr)
        return 255
    assert (args.codec, args.output, args.metadata_format, args.timeout) == ("yuv420", "-", "txt", 0)
    # Rows are padded, and nothing says by how much.
    stride = -(-int(args.width) // 128) * 128
    planes = b"".join(bytes([level]) * (stride * int(args.height) // part) for level, part in PLANES)
    if (folder / "field.yuv").exists():
        planes = (folder / "field.yuv").read_bytes()
    with Path(args.metadata).open("w") as notes:
        for count in itertools.count():
            while (folder / "loose").exists():
                print("ERROR: Device timeout detected, attempting a restart!!!", file=sys.stderr, flush=True)
                time.sleep(0.02)
            print(f"#{count} ({args.framerate} fps)".ljust(1000), file=sys.stderr)  # Enough to fill the pipe.
            sys.stdout.buffer.write(planes)
            if args.flush:
                sys.stdout.buffer.flush()
            print(metadata(args, folder, count), end="", file=notes, flush=True)
    return None


if __name__ == "__main__":
    sys.exit(main(Path(os.environ["RPICAM_FOLDER"])))
