"""python -m training.train_touch WORK_FOLDER: run melees, train on them, and write touch.npz there."""

import argparse
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from tqdm import trange

from training.melees import melee
from vision.spotting.touch import FEATURES

BATCH = 512
HELD_OUT = 0.1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--melees", type=int, default=16000)
    parser.add_argument("--steps", type=int, default=60000)
    args = parser.parse_args()
    args.folder.mkdir(exist_ok=True)
    torch.set_num_threads(1)
    torch.manual_seed(0)
    made = [melee(seed) for seed in trange(args.melees, desc="Running", mininterval=10)]
    features, touched = (torch.from_numpy(np.concatenate(part)).float() for part in zip(*made, strict=True))
    count = int(len(touched) * (1 - HELD_OUT))
    network = nn.Sequential(
        nn.Linear(FEATURES, 128), nn.ReLU(), nn.Linear(128, 48), nn.ReLU(), nn.Linear(48, 1)
    )
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=args.steps, pct_start=0.05)
    for _ in trange(args.steps, desc="Training", mininterval=10):
        picked = torch.randint(count, (BATCH,))
        optimiser.zero_grad()
        functional.binary_cross_entropy_with_logits(
            network(features[picked])[:, 0], touched[picked]
        ).backward()
        optimiser.step()
        schedule.step()
    layers = [layer for layer in network if isinstance(layer, nn.Linear)]
    tables = [torch.cat([layer.weight.T, layer.bias[None]]).detach().numpy() for layer in layers]
    np.savez(args.folder / "touch.npz", *tables)
    said, truth = network(features[count:])[:, 0].sigmoid().detach(), touched[count:]
    for low, high in zip(
        levels := (0, 0.003, 0.02, 0.1, 0.5, 0.9, 0.98, 0.997, 1.001), levels[1:], strict=False
    ):
        within = (said >= low) & (said < high)
        print(f"{low} to {high}: {int(within.sum())} held-out frames, {truth[within].mean():.2%} touched")


if __name__ == "__main__":
    main()
