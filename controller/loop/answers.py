"""The loop's answers to the window, as bytes. They come 30 times a second, so they are kept small."""

import pickle
from dataclasses import replace
from typing import Any

import numpy as np

from controller.loop.messages import LoopState, News, TrackedFigure
from controller.loop.shared import Shape

Answer = tuple[LoopState, tuple[News, ...], Shape | None]


class Answers:
    """Owns the last state that crossed the pipe, at either end. Its figures cross only when they change."""

    def __init__(self) -> None:
        self._last = LoopState()

    def pack(self, state: LoopState, news: tuple[News, ...], shape: Shape | None) -> bytes:
        last, self._last, figures, seen = self._last, state, state.figures, None
        if state.scene is not last.scene or figures is not last.figures:
            # Two arrays pickle far quicker than two for each figure.
            seen = (
                state.scene,
                [(one.player, one.jersey, one.upright, one.standing) for one in figures],
                np.array([one.outline_px for one in figures]),
                np.array([one.drop_px for one in figures]),
            )
        return pickle.dumps((replace(state, scene=None, figures=()), seen, news, shape), 5)

    def unpack(self, state: LoopState, seen: Any, news: tuple[News, ...], shape: Shape | None) -> Answer:
        scene, figures = self._last.scene, self._last.figures
        if seen:
            scene, *columns = seen
            figures = tuple(
                TrackedFigure(player, jersey, upright, outline_px, drop_px, standing)
                for (player, jersey, upright, standing), outline_px, drop_px in zip(*columns, strict=True)
            )
        self._last = replace(state, scene=scene, figures=figures)
        return self._last, news, shape
