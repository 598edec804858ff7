"""python -m training.train WORK_FOLDER: draw sketches, train on them, and write finder.onnx there."""

import argparse
import copy
import math
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from tqdm import trange

from training.network import FinderNetwork, losses
from training.sketches import SIZE, sketch
from vision.tracking.finder_layout import INPUTS

SHARD = 1000
BATCH = 24


def load_sketches(folder: Path, shards: int) -> list[Tensor]:
    parts = []
    for shard in trange(shards, desc="Drawing"):
        path = folder / f"sketches-{shard}.npz"
        if not path.exists():
            np.savez(
                path,
                *map(np.array, zip(*map(sketch, range(shard * SHARD, (shard + 1) * SHARD)), strict=True)),
            )
        parts.append(list(np.load(path).values()))
    return [torch.from_numpy(np.concatenate(arrays)) for arrays in zip(*parts, strict=True)]


def vary(pictures: Tensor, views: Tensor, truth: Tensor) -> tuple[Tensor, Tensor]:
    """Mirror and tint a batch, and stack it as the network's input."""
    pictures, views, truth = pictures.float(), views.float(), truth.float()
    if torch.rand(1) < 0.5:
        pictures, views = pictures.transpose(1, 2), views[:, [1, 0, 2]]
        truth = truth[..., [1, 0, 2, 4, 3, *range(5, 14)]]
        truth[..., 2] = math.pi / 2 - truth[..., 2]
    for axis in (0, 1):
        if torch.rand(1) < 0.5:
            pictures = pictures.flip(2 - axis)
            views[:, axis] *= -1
            truth[..., axis] = SIZE - 1 - truth[..., axis]
            truth[..., 3 + axis] *= -1
            truth[..., 2] = (1 - axis) * math.pi - truth[..., 2]
    if torch.rand(1) < 0.5:
        pictures = pictures[..., [2, 1, 0, 5, 4, 3]]
        truth[..., 6:12] = truth[..., [8, 7, 6, 11, 10, 9]]
    count = len(pictures)
    gain = ((0.85 + 0.35 * torch.rand(count, 1)) * (0.95 + 0.1 * torch.rand(count, 3))).repeat(1, 2)
    truth[..., 6:12] *= gain[:, None]
    pictures = (pictures * (gain[:, None, None] / 63.75) - 2).clamp_(max=2)
    stacked = torch.cat([pictures, 2 * views[:, None, None].expand(-1, SIZE, SIZE, -1)], -1)
    return stacked.permute(0, 3, 1, 2), truth


def export(network: FinderNetwork, path: Path) -> None:
    sides = {2: "rows", 3: "columns"}
    example = (torch.zeros(1, INPUTS, 64, 64),)
    names = {"input_names": ["pictures"], "dynamic_axes": {"pictures": sides}}
    torch.onnx.export(copy.deepcopy(network).eval(), example, path, opset_version=13, dynamo=False, **names)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--shards", type=int, default=40, help=f"of {SHARD} sketches each")
    parser.add_argument("--steps", type=int, default=20000)
    parser.add_argument("--resume", action="store_true", help="start from the folder's last weights")
    args = parser.parse_args()
    args.folder.mkdir(exist_ok=True)
    cv2.setNumThreads(1)
    torch.manual_seed(args.steps)
    data = load_sketches(args.folder, args.shards)
    network = FinderNetwork().to(memory_format=torch.channels_last)
    if args.resume:
        network.load_state_dict(torch.load(args.folder / "finder.pt"))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser,
        2e-3 if args.resume else 4e-3,
        total_steps=args.steps,
        pct_start=0.05,
        anneal_strategy="linear",
    )
    recent: dict[str, float] = {}
    for step in (bar := trange(1, args.steps + 1, desc="Training", mininterval=10)):
        picked = torch.randint(len(data[0]), (BATCH,))
        pictures, truth = vary(*(part[picked] for part in data))
        with torch.autocast("cpu", torch.bfloat16):
            said = network(pictures)
        loss = losses(said.float(), truth)
        optimiser.zero_grad()
        torch.stack(list(loss.values())).sum().backward()
        optimiser.step()
        schedule.step()
        recent = {name: 0.98 * recent.get(name, 0) + 0.02 * value.item() for name, value in loss.items()}
        bar.set_postfix(recent, refresh=False)
        if step % 1000 == 0 or step == args.steps:
            torch.save(network.state_dict(), args.folder / "finder.pt")
            export(network, args.folder / "finder.onnx")


if __name__ == "__main__":
    main()
