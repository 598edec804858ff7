"""python -m training.train_rims WORK_FOLDER: draw, train the rim network, and write rims.onnx there."""

import argparse
import pickle
from collections.abc import Iterator
from importlib import resources
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional
from tqdm import tqdm, trange

from training.rims import Shot, examples, shots
from vision.tracking import rim_layout as layout
from vision.tracking.strips import CHANNELS, HINTS, POINTS, SAMPLES

SHARD = 500
BATCH = 48
SHUFFLED = 300
"""Shots whose examples are mixed together."""


class RimNetwork(nn.Module):
    """Looks across the rim at each point, then lets the points hear their neighbours along it."""

    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Linear(layout.FIRST_SPAN * CHANNELS, layout.FINE)
        self.second = nn.Linear(layout.SECOND_SPAN * layout.FINE, layout.FINE)
        self.gather = nn.Linear(layout.SECOND_PLACES * layout.FINE + HINTS, layout.WIDE)
        self.along = nn.ModuleList(nn.Linear(3 * layout.WIDE, layout.WIDE) for _ in layout.STEPS)
        self.whole = nn.Linear(layout.WIDE, layout.WIDE)
        self.last = nn.Linear(layout.WIDE, layout.WIDE)
        self.head = nn.Linear(layout.WIDE, layout.OUTPUTS)

    def forward(self, strips: Tensor, hints: Tensor) -> Tensor:
        """Every layer works on a plain table of rows, which is the form that OpenCV runs fastest."""
        pairs = strips.reshape(-1, SAMPLES // 2, 2 * CHANNELS)
        fine = self.first(_side_by_side(pairs, layout.FIRST_PLACES, (0, 1))).relu()
        fine = fine.reshape(-1, layout.FIRST_PLACES, layout.FINE)
        fine = self.second(_side_by_side(fine, layout.SECOND_PLACES, (0, 1))).relu()
        across = fine.reshape(-1, layout.SECOND_PLACES * layout.FINE)
        wide = self.gather(torch.cat([across, hints.reshape(-1, HINTS)], 1)).relu()
        for step, layer in zip(layout.STEPS, self.along, strict=True):
            heard = _side_by_side(wide.reshape(-1, POINTS, layout.WIDE), POINTS, (-step, 0, step))
            wide = wide + layer(heard).relu()
            if step == layout.STEPS[0]:
                rims = wide.reshape(-1, POINTS, layout.WIDE)
                wide = (rims + self.whole(rims.mean(1))[:, None]).reshape(-1, layout.WIDE)
        return self.head(self.last(wide).relu()).reshape(-1, POINTS, layout.OUTPUTS)


def _side_by_side(features: Tensor, places: int, offsets: tuple[int, ...]) -> Tensor:
    """A row for each of the first places, with the features of those at these offsets from it."""
    _, count, width = map(int, features.shape)
    picked = [(place + offset) % count for place in range(places) for offset in offsets]
    return features.index_select(1, torch.tensor(picked)).reshape(-1, len(offsets) * width)


def losses(said: Tensor, truth: Tensor) -> dict[str, Tensor]:
    offset, shown, flat = truth.unbind(-1)
    # Where there is no flat base there is no rim, and the only right answer is a wide error.
    offset = torch.where(flat > 0, offset, 2 * torch.randn_like(offset))
    off, log_scale = (said[..., layout.OFFSET] - offset).abs(), said[..., layout.LOG_SCALE].clamp(-3.2, 1.5)
    # Weighted by a power of the scale, so that faint rims are learnt as well as plain ones.
    surprise = (off * (-log_scale).exp() + log_scale) * (0.3 * log_scale).exp().detach()
    is_flat = functional.binary_cross_entropy_with_logits(said[..., layout.FLAT].mean(1), flat[:, 0])
    return {
        "rim": (surprise * shown * (0.3 + 0.7 * flat)).mean(),
        "flat": 0.3 * is_flat,
        "median_mm": off[shown * flat > 0][::7].median().detach(),
    }


def load_shots(folder: Path, shards: int) -> list[Shot]:
    loaded = []
    for shard in trange(shards, desc="Drawing"):
        path = folder / f"shots-{shard}.pickle"
        if not path.exists():
            seeds = range(shard * SHARD, (shard + 1) * SHARD)
            path.write_bytes(pickle.dumps([shot for seed in seeds for shot in shots(seed)]))
        loaded += pickle.loads(path.read_bytes())
    return loaded


def batches(data: list[Shot], seed: int) -> Iterator[list[Tensor]]:
    rng = np.random.default_rng(seed)
    while True:
        made = [examples(rng, data[k]) for k in rng.integers(len(data), size=SHUFFLED)]
        strips, hints, truth = (torch.from_numpy(np.concatenate(part)) for part in zip(*made, strict=True))
        for picked in torch.randperm(len(strips)).split(BATCH)[:-1]:
            batch = [strips[picked], hints[picked], truth[picked]]
            if rng.random() < 0.5:  # In a mirror.
                batch = [part.flip(1) for part in batch]
                batch[1][..., 1] *= -1
            yield batch


def export(network: RimNetwork, path: Path) -> None:
    example = torch.zeros(2, POINTS, SAMPLES, CHANNELS), torch.zeros(2, POINTS, HINTS)
    names = {
        "input_names": ["strips", "hints"],
        "dynamic_axes": {"strips": {0: "bases"}, "hints": {0: "bases"}},
    }
    torch.onnx.export(network, example, path, opset_version=13, dynamo=False, **names)


def load_shipped(network: RimNetwork) -> None:
    graph = onnx.load_from_string(resources.files("vision.tracking").joinpath("rims.onnx").read_bytes()).graph
    network.load_state_dict(
        {one.name: torch.tensor(onnx.numpy_helper.to_array(one)) for one in graph.initializer}
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--shards", type=int, default=12, help=f"of {SHARD} drawings each")
    parser.add_argument("--steps", type=int, default=30000)
    parser.add_argument("--resume", action="store_true", help="start from the network that is in use")
    args = parser.parse_args()
    args.folder.mkdir(exist_ok=True)
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(args.steps)
    data, network = load_shots(args.folder, args.shards), RimNetwork()
    if args.resume:
        load_shipped(network)
    hidden = [one for one in network.parameters() if one.ndim == 2 and one is not network.head.weight]
    rest = [one for one in network.parameters() if all(one is not other for other in hidden)]
    optimisers = [
        torch.optim.Muon(hidden, 3e-3, weight_decay=0.02, ns_steps=4, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rest, 3e-3, weight_decay=0, fused=True),
    ]
    rate = 1e-3 if args.resume else 3e-3
    recent: dict[str, float] = {}
    bar = tqdm(range(1, args.steps + 1), desc="Training", mininterval=10)
    for step, (strips, hints, truth) in zip(bar, batches(data, args.steps), strict=False):
        loss = losses(network(strips, hints), truth)
        network.zero_grad()
        (loss["rim"] + loss["flat"]).backward()
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * min(step / 100, 1.01 - step / args.steps)
            optimiser.step()
        recent = {name: 0.99 * recent.get(name, 0) + 0.01 * value.item() for name, value in loss.items()}
        bar.set_postfix(recent, refresh=False)
        if step % 500 == 0 or step == args.steps:
            export(network, args.folder / "rims.onnx")


if __name__ == "__main__":
    main()
