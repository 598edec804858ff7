"""python -m training.train_jerseys WORK_FOLDER: train on portraits, and write jerseys.onnx there."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.network import jersey_network
from training.sketches import SIZE
from training.train import load_sketches, optimise
from vision.tracking.portraits import COLUMNS, INPUTS, MOST_LEAN, ROWS, portraits

BATCH, MISPLACED_PX = 128, 0.8


def standing_portraits(sketches: list[Tensor]) -> tuple[Tensor, Tensor]:
    """Of all whose bodies lie inside their sketch, and whether each wears white."""
    rng, cuts, whites = np.random.default_rng(0), [], []
    for picture, view, rows in zip(*(part.numpy() for part in sketches), strict=True):
        chests = rows[:, :2] + 22 * view[:2]
        inside = (np.abs(np.hstack([chests, rows[:, :2]]) - SIZE / 2) < SIZE / 2 - 3).all(1)
        rows = rows[inside & (rows[:, -1] > 0) & (np.linalg.norm(rows[:, 3:5], axis=1) < MOST_LEAN)]
        if len(rows):
            planes = np.ascontiguousarray(picture.transpose(2, 0, 1), np.float32) / 63.75 - 2
            places = rng.normal(rows[:, :2], MISPLACED_PX)
            cuts.append(portraits(planes, places, np.tile(view[:2], (len(rows), 1))).astype(np.float16))
            whites.append(rows[:, 5])
    return torch.from_numpy(np.concatenate(cuts)), torch.from_numpy(np.concatenate(whites)).float()


def vary(cuts: Tensor) -> Tensor:
    cuts = cuts.float().flip(3) if torch.rand(1) < 0.5 else cuts.float()
    cuts = cuts[:, [2, 1, 0, 3, 4]] if torch.rand(1) < 0.5 else cuts
    gain = (0.8 + 0.4 * torch.rand(len(cuts), 1, 1, 1)) * (0.95 + 0.1 * torch.rand(len(cuts), 3, 1, 1))
    cuts[:, :3] = ((cuts[:, :3] + 2) * gain - 2).clamp(max=2)
    cuts[:, 3] *= 0.5 + torch.rand(len(cuts), 1, 1)
    cuts = cuts.roll(torch.randint(-1, 2, (2,)).tolist(), (2, 3))
    return cuts.contiguous(memory_format=torch.channels_last)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--shards", type=int, default=20, help="of a phone's sketches")
    parser.add_argument("--steps", type=int, default=6000)
    args = parser.parse_args()
    args.folder.mkdir(exist_ok=True)
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(args.steps)
    cuts, whites = standing_portraits(load_sketches(args.folder, args.shards, by_phone=True))
    held_out = len(cuts) // 25
    network = jersey_network().to(memory_format=torch.channels_last)

    def batch_losses() -> dict[str, Tensor]:
        picked = torch.randint(held_out, len(cuts), (BATCH,))
        with torch.autocast("cpu", torch.bfloat16):
            said = network.train()(vary(cuts[picked]))
        return {"white": functional.binary_cross_entropy_with_logits(said.float().ravel(), whites[picked])}

    for _ in optimise(network, batch_losses, args.steps, 4e-3):
        pass
    with torch.no_grad():
        said, worn = network.eval()(cuts[:held_out].float()).ravel(), whites[:held_out]
        # It is surer of what it learnt from than it should be of others, so its odds are scaled down.
        scales = torch.linspace(0.5, 1, 26)
        tried = torch.stack([functional.binary_cross_entropy_with_logits(one * said, worn) for one in scales])
        for weights in network[-1].parameters():
            weights *= scales[tried.argmin()]
    print(f"Held out: loss {tried.min():.3f}, {((said > 0) == worn).float().mean():.1%} right")
    names = {"input_names": ["portraits"], "dynamic_axes": {"portraits": {0: "figures"}}}
    example, path = (torch.zeros(1, INPUTS, ROWS, COLUMNS),), args.folder / "jerseys.onnx"
    torch.onnx.export(network, example, path, opset_version=13, dynamo=False, **names)


if __name__ == "__main__":
    main()
