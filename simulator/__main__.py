"""The command behind `scripts/make-footage`."""

import argparse
from pathlib import Path

from tqdm import tqdm

from simulator.footage import write_rig
from simulator.harsh.playbook import write_harsh_rig, write_phone_rig


def _whole_number(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from 1 up")
    return int(text)


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("make-footage", description="Write synthetic plays on varied rigs.")
    parser.add_argument("folder", type=Path, help="gets a folder rigNN for each seed")
    parser.add_argument(
        "--seeds", type=_whole_number, nargs="+", default=range(1, 11), help="default: 1 to 10"
    )
    parser.add_argument("--plays", type=_whole_number, default=7, help="for each rig (default: 7)")
    parser.add_argument("--harsh", action="store_true", help="short close plays on harsh rigs")
    parser.add_argument("--phone", action="store_true", help="the same, filmed by hand from the side")
    args = parser.parse_args(argv)
    write = write_phone_rig if args.phone else write_harsh_rig if args.harsh else write_rig
    clips = (clip for seed in args.seeds for clip in write(args.folder / f"rig{seed:02}", seed, args.plays))
    try:
        for clip in tqdm(clips, total=len(args.seeds) * args.plays, unit="clip", disable=None):
            tqdm.write(str(clip))
    except OSError as error:
        parser.exit(2, f"Cannot write in '{args.folder}': {error.strerror}. Choose another folder.\n")


if __name__ == "__main__":
    main()
