"""Games and videos of any size."""

import itertools
import random
from collections.abc import Iterator
from pathlib import Path

import av

from common.tables import table_text
from game import rulesets, scoring
from game.action import Action, Do
from game.open_game import OpenGame
from game.records.game import Setup
from game.row import PlayType, Row
from game.situation import Next, opening

PHONE_CLIP = Path(__file__).parents[3] / "docs/samples/phone-clip.mp4"
RULES = rulesets.load()


def rows(plays: int, seed: int) -> Iterator[Row]:
    """A whole game with about so many plays."""
    dice, now = random.Random(seed), opening(RULES)
    for count in itertools.count():
        if now.next is Next.FINAL:
            return
        if now.next is Next.TRY:
            row = Row(PlayType.EXTRA_POINT, "good")
        elif count >= plays * now.period / RULES.periods:
            row = Row(PlayType.END_PERIOD)
        elif now.next is Next.SCRIMMAGE:
            spot = min(max(round(now.ball_on + dice.gauss(5, 9), 1), 1), 100)
            row = Row(PlayType.RUN, "tackle", spot, carrier=str(dice.randint(20, 25)))
        else:
            row = Row(PlayType.KICKOFF, roll=100)
        now = scoring.enter(now, row, RULES).after
        yield row


def sheet(path: Path, plays: int, seed: int) -> Path:
    cells = [[row.play, row.result, row.spot, row.roll, row.carrier] for row in rows(plays, seed)]
    path.write_text(table_text([["play", "result", "spot", "roll", "carrier"], *cells]))
    return path


def saved_game(path: Path, plays: int) -> Path:
    """Each run is called, snapped, stopped and spotted, as at the console."""
    path.parent.mkdir(parents=True, exist_ok=True)
    ticks = itertools.count()
    game = OpenGame.new(path, Setup(RULES), lambda: next(ticks) / 20)
    for row in rows(plays, 0):
        if row.play is PlayType.RUN:
            game.do(Action(Do.CALL, play=row.play, carrier=row.carrier))
            game.board(True)
            game.board(False)
            game.do(Action(Do.DOWN, spot=row.spot))
        else:
            game.do(Action(Do.ENTER, row))
    game.close()
    return path


def video(path: Path, height: int, fps: int, seconds: int) -> Path:
    """The sample clip's first second at another size and rate, over and over, as H.264."""
    with av.open(PHONE_CLIP) as sample:
        second = list(itertools.islice(sample.decode(video=0), fps))
    with av.open(path, "w") as container:
        options = {"preset": "superfast", "crf": "20", "g": str(fps)}
        stream = container.add_stream("libx264", fps, options, width=height * 16 // 9, height=height)
        packets = []
        for place, frame in enumerate(second):
            frame.pts, frame.time_base, frame.pict_type = place, 1 / stream.codec_context.framerate, 0
            packets += stream.encode(frame)
        packets += stream.encode()
        for start in range(0, seconds * fps, fps):
            for packet in packets:
                assert packet.pts is not None and packet.dts is not None
                again = av.Packet(bytes(packet))
                again.pts, again.dts, again.time_base = (
                    packet.pts + start,
                    packet.dts + start,
                    packet.time_base,
                )
                again.stream, again.is_keyframe = stream, packet.is_keyframe
                container.mux(again)
    return path
