"""python -m training.train_touch WORK_FOLDER: train on melees and whole plays, and write touch.npz there."""

import argparse
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from tqdm import trange

from training.melees import melee
from training.touches import examples, stopped, whole_play

BATCH = 512
HELD_OUT = 0.05
LEVELS = (0, 0.003, 0.02, 0.1, 0.5, 0.9, 0.98, 0.997, 1.001)
TACKLES = [1, 2, 3, 4]
"""The labels of a touch by a free defender, or by the front of an engaged one."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--melees", type=int, default=8000)
    parser.add_argument("--plays", type=int, default=400)
    parser.add_argument("--steps", type=int, default=45000)
    args = parser.parse_args()
    args.folder.mkdir(exist_ok=True)
    torch.set_num_threads(1)
    torch.manual_seed(0)
    made, every = [], args.melees // args.plays
    for seed in trange(args.melees, desc="Running", mininterval=10):
        run = melee(seed)
        made += examples(run, seed) + examples(stopped(run, seed), seed)
        if seed % every == 0:
            play = whole_play(seed)
            made += examples(play, seed) + examples(play, seed + 1)
    features, labels = (torch.from_numpy(np.concatenate(part)) for part in zip(*made, strict=True))
    count = int(len(labels) * (1 - HELD_OUT))
    network = nn.Sequential(
        nn.Linear(features.shape[1], 160), nn.ReLU(), nn.Linear(160, 64), nn.ReLU(), nn.Linear(64, 7)
    )
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, total_steps=args.steps, pct_start=0.05)
    for _ in trange(args.steps, desc="Training", mininterval=10):
        picked = torch.randint(count, (BATCH,))
        optimiser.zero_grad()
        functional.cross_entropy(network(features[picked]), labels[picked]).backward()
        optimiser.step()
        schedule.step()
    layers = [layer for layer in network if isinstance(layer, nn.Linear)]
    tables = [torch.cat([layer.weight.T, layer.bias[None]]).detach().numpy() for layer in layers]
    np.savez(args.folder / "touch.npz", *tables)
    said = network(features[count:]).softmax(1)[:, TACKLES].sum(1).detach()
    truth = torch.isin(labels[count:], torch.tensor(TACKLES)).float()
    for low, high in pairwise(LEVELS):
        within = (said >= low) & (said < high)
        print(f"{low} to {high}: {int(within.sum())} held-out frames, {truth[within].mean():.2%} tackles")


if __name__ == "__main__":
    main()
