"""The networks that find figures, read jerseys and label paint, and their losses."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.paint import layout as paint_layout
from vision.tracking import finder_layout as layout
from vision.tracking import portraits


def _layer(before: int, after: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(before, after, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


def _pair(width: int) -> nn.Sequential:
    return nn.Sequential(_layer(width, width), _layer(width, width))


class FinderNetwork(nn.Module):
    """Gives a figure's place, heading, lean and jersey for each cell of a picture."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(
            _layer(layout.INPUTS, 32, 2), _layer(32, 16, 1, 1), _layer(16, 32), _layer(32, 48, 2)
        )
        self.near = _pair(48)
        self.down = _layer(48, 80, 2)
        self.far = nn.ModuleList([_pair(80), _pair(80)])
        self.up = _layer(80, 48, 1, 1)
        self.head = nn.Sequential(_pair(48), nn.Conv2d(48, layout.OUTPUTS, 1))
        self.head[-1].bias.data[layout.FIGURE] = -4

    def forward(self, pictures: Tensor) -> Tensor:
        near = self.stem(pictures)
        near = near + self.near(near)
        far = self.down(near)
        for pair in self.far:
            far = far + pair(far)
        return self.head(near + functional.interpolate(self.up(far), scale_factor=2.0))


def losses(said: Tensor, truth: Tensor) -> dict[str, Tensor]:
    """`truth` holds the rows of `sketches.sketch`, for a batch."""
    side = said.shape[-1]
    cells = torch.stack(torch.meshgrid(torch.arange(side), torch.arange(side), indexing="xy"), -1).reshape(
        -1, 2
    )
    centres = truth[..., :2] / layout.STRIDE
    apart, nearest = (torch.cdist(cells.float()[None], centres) + 99 * (1 - truth[:, None, :, -1])).min(-1)
    said = said.flatten(2).transpose(1, 2)
    # Every cell close to a centre votes for it, so the peak need not be found to the cell.
    wanted = torch.sigmoid((1.05 - apart) * 6)
    logit = said[..., layout.FIGURE]
    missed = functional.binary_cross_entropy_with_logits(logit, wanted, reduction="none")
    focal = missed * ((logit.sigmoid() - wanted).abs().detach() + 0.1)
    batch, cell = torch.nonzero(apart < 1.4, as_tuple=True)
    out, row = said[batch, cell], truth[batch, nearest[batch, cell]]
    heading, known, upright = row[:, 2], row[:, 12:13], row[:, 3:5].norm(dim=1, keepdim=True) < 0.3

    def off(mine: Tensor, real: Tensor, weight: Tensor | float = 1.0, beta: float = 0.05) -> Tensor:
        return (functional.smooth_l1_loss(mine, real, reduction="none", beta=beta) * weight).mean()

    def way(angle: Tensor) -> Tensor:
        return torch.stack([angle.cos(), angle.sin()], 1)

    return {
        "figure": 2 * focal.sum() / max(len(cell), 1),
        "offset": 2.5 * off(out[:, layout.OFFSET], row[:, :2] / layout.STRIDE - cells[cell]),
        "axis": 2 * off(out[:, layout.AXIS], way(2 * heading), known),
        "front": 0.8 * off(out[:, layout.FRONT], way(heading), upright, 1.0),
        "lean": 4 * off(out[:, layout.LEAN], row[:, 3:5], beta=0.3),
        "white": functional.binary_cross_entropy_with_logits(out[:, layout.WHITE], row[:, 5]),
        "colours": 1.5 * off(out[:, layout.JERSEY_COLOUR.start :], row[:, 6:12]),
    }


def jersey_network() -> nn.Sequential:
    """Gives the log odds that the figure in a portrait wears white."""
    whole = nn.Conv2d(48, 64, (portraits.ROWS // 8, portraits.COLUMNS // 8), bias=False)
    steps = (
        _layer(portraits.INPUTS, 24, 2),
        _layer(24, 24),
        _layer(24, 48, 2),
        _layer(48, 48),
        _layer(48, 48, 2),
    )
    return nn.Sequential(*steps, whole, nn.BatchNorm2d(64), nn.ReLU(), nn.Conv2d(64, 1, 1))


class PaintNetwork(nn.Module):
    """A small U-Net, which gives the log odds of each kind of paint in each cell of a picture."""

    def __init__(self) -> None:
        super().__init__()
        widths = (16, 32, 48, 64, 64)
        self.stem = _layer(3, widths[0], 2, 5)
        self.downs = nn.ModuleList(nn.Sequential(_layer(a, b, 2), _layer(b, b)) for a, b in pairwise(widths))
        self.narrowings = nn.ModuleList(_layer(b, a, 1, 1) for a, b in pairwise(widths))
        self.ups = nn.ModuleList(_layer(width, width) for width in widths[:-1])
        self.head = nn.Conv2d(widths[0], paint_layout.OUTPUTS, 1)
        self.head.bias.data[: paint_layout.IN_PLAY] = -3

    def forward(self, pictures: Tensor) -> Tensor:
        levels = [self.stem(pictures)]
        for down in self.downs:
            levels.append(down(levels[-1]))
        said = levels.pop()
        for narrowing, up in zip(self.narrowings[::-1], self.ups[::-1], strict=True):
            said = up(levels.pop() + functional.interpolate(narrowing(said), scale_factor=2.0))
        return self.head(said)


def paint_losses(said: Tensor, truth: Tensor) -> dict[str, Tensor]:
    """The rarer kinds of paint count for more."""
    weights = {"yard": 8, "hash": 8, "side": 14, "goal": 14, "numeral": 4, "play": 1, "zone": 1.5}
    missed = functional.binary_cross_entropy_with_logits(said, truth, reduction="none").mean((0, 2, 3))
    return {name: weight * one for (name, weight), one in zip(weights.items(), missed, strict=True)}
