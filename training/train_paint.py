"""python -m training.train_paint WORK_FOLDER: draw fields, train on them, and write paint.onnx there."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from tqdm import trange

from training.field_views import views
from training.network import PaintNetwork, paint_losses
from training.train import export, optimise

SHARD = 50
BATCH = 12


def load_views(folder: Path, shards: int) -> list[Tensor]:
    parts = []
    for shard in trange(shards, desc="Drawing"):
        path = folder / f"views-{shard}.npz"
        if not path.exists():
            drawn = [view for seed in range(shard * SHARD, (shard + 1) * SHARD) for view in views(seed)]
            np.savez(path, *map(np.array, zip(*drawn, strict=True)))
        parts.append(list(np.load(path).values()))
    return [torch.from_numpy(np.concatenate(arrays)) for arrays in zip(*parts, strict=True)]


def vary(pictures: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
    """Mirror, turn and tint a batch, and scale it as the network's input."""
    pictures = pictures.permute(0, 3, 1, 2)
    for axis, share in ((3, 0.5), (2, 0.2)):
        if torch.rand(1) < share:
            pictures, labels = pictures.flip(axis), labels.flip(axis)
    if torch.rand(1) < 0.15:
        pictures, labels = pictures.transpose(2, 3), labels.transpose(2, 3)
    gain = (0.8 + 0.4 * torch.rand(len(pictures), 1, 1, 1)) * (0.9 + 0.2 * torch.rand(len(pictures), 3, 1, 1))
    scaled = (pictures * (gain / 63.75) - 2).clamp_(max=2)
    return scaled.contiguous(memory_format=torch.channels_last), labels / 255


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--shards", type=int, default=10, help=f"of {SHARD} fields each")
    parser.add_argument("--steps", type=int, default=6000)
    args = parser.parse_args()
    args.folder.mkdir(exist_ok=True)
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(args.steps)
    data = load_views(args.folder, args.shards)
    network = PaintNetwork().to(memory_format=torch.channels_last)

    def batch_losses() -> dict[str, Tensor]:
        picked = torch.randint(len(data[0]), (BATCH,))
        pictures, labels = vary(*(part[picked] for part in data))
        with torch.autocast("cpu", torch.bfloat16):
            said = network(pictures)
        return paint_losses(said.float(), labels)

    for _ in optimise(network, batch_losses, args.steps, 6e-3):
        export(network, 3, args.folder / "paint.onnx")


if __name__ == "__main__":
    main()
