"""python -m training.train WORK_FOLDER: draw sketches, train on them, and write finder.onnx there."""

import argparse
import copy
import math
from collections.abc import Callable, Iterator
from importlib import resources
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch
from torch import Tensor, nn
from tqdm import trange

from training.network import FinderNetwork, losses
from training.sketches import SIZE, sketch
from vision.tracking.finder_layout import INPUTS

SHARD = 1000
BATCH = 24


def load_sketches(folder: Path, shards: int, by_phone: bool) -> list[Tensor]:
    parts = []
    for shard in trange(shards, desc="Drawing"):
        path = folder / f"{'phone-' * by_phone}sketches-{shard}.npz"
        if not path.exists():
            sketches = (sketch(seed, by_phone) for seed in range(shard * SHARD, (shard + 1) * SHARD))
            np.savez(path, *map(np.array, zip(*sketches, strict=True)))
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


def export(network: nn.Module, inputs: int, path: Path) -> None:
    sides = {2: "rows", 3: "columns"}
    example = (torch.zeros(1, inputs, 64, 64),)
    names = {"input_names": ["pictures"], "dynamic_axes": {"pictures": sides}}
    torch.onnx.export(copy.deepcopy(network).eval(), example, path, opset_version=13, dynamo=False, **names)


def load_shipped(network: FinderNetwork, name: str, pictures: Tensor) -> None:
    """The export folded each normalisation into its convolution. They are set to change nothing."""
    graph = onnx.load_from_string(resources.files("vision.tracking").joinpath(name).read_bytes()).graph
    stored = {one.name: torch.tensor(onnx.numpy_helper.to_array(one)) for one in graph.initializer}
    folded = [[stored[name] for name in node.input[1:]] for node in graph.node if node.op_type == "Conv"]
    convolutions = [one for one in network.modules() if isinstance(one, nn.Conv2d)]
    norms = [one for one in network.modules() if isinstance(one, nn.BatchNorm2d)]

    def undo(norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
        norm.weight.data = (inputs[0].var((0, 2, 3)) + norm.eps).sqrt()
        norm.bias.data += inputs[0].mean((0, 2, 3))

    for convolution, biased, (weights, bias) in zip(
        convolutions, [*norms, convolutions[-1]], folded, strict=True
    ):
        convolution.weight.data.copy_(weights)
        biased.bias.data.copy_(bias)
    hooks = [norm.register_forward_pre_hook(undo) for norm in norms]
    with torch.no_grad():
        network(pictures)
    for hook in hooks:
        hook.remove()


def _as_table(weights: Tensor) -> Tensor:
    return weights.permute(0, 2, 3, 1).flatten(1)


def optimise(
    network: nn.Module, batch_losses: Callable[[], dict[str, Tensor]], steps: int, rate: float
) -> Iterator[None]:
    """Pauses every thousand steps, and after the last, so that the network can be saved."""
    # Muon takes only tables, so it is given each inner layer's weights as one.
    inner = [one for one in network.parameters() if one.ndim == 4][1:-1]
    tables = [_as_table(one.detach()) for one in inner]
    rest = [one for one in network.parameters() if all(one is not other for other in inner)]
    optimisers = [
        torch.optim.Muon(tables, weight_decay=0.05, ns_steps=3, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rest, weight_decay=0),
    ]
    recent: dict[str, float] = {}
    for step in (bar := trange(1, steps + 1, desc="Training", mininterval=10)):
        loss = batch_losses()
        network.zero_grad()
        torch.stack(list(loss.values())).sum().backward()
        for table, weights in zip(tables, inner, strict=True):
            table.grad = _as_table(weights.grad)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * min(step / 100, 1.01 - step / steps)
            optimiser.step()
        recent = {name: 0.98 * recent.get(name, 0) + 0.02 * value.item() for name, value in loss.items()}
        bar.set_postfix(recent, refresh=False)
        if step % 1000 == 0 or step == steps:
            yield


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--shards", type=int, default=40, help=f"of {SHARD} sketches each")
    parser.add_argument("--steps", type=int, default=20000)
    parser.add_argument("--resume", action="store_true", help="start from the network that is in use")
    parser.add_argument("--phone", action="store_true", help="train side_finder.onnx, on a phone's views")
    args = parser.parse_args()
    name = "side_finder.onnx" if args.phone else "finder.onnx"
    args.folder.mkdir(exist_ok=True)
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(args.steps)
    data = load_sketches(args.folder, args.shards, args.phone)
    network = FinderNetwork().to(memory_format=torch.channels_last)
    if args.resume:
        load_shipped(network, name, vary(*(part[:200] for part in data))[0])

    def batch_losses() -> dict[str, Tensor]:
        picked = torch.randint(len(data[0]), (BATCH,))
        pictures, truth = vary(*(part[picked] for part in data))
        with torch.autocast("cpu", torch.bfloat16):
            said = network(pictures)
        return losses(said.float(), truth)

    for _ in optimise(network, batch_losses, args.steps, 1.5e-3 if args.resume else 4e-3):
        export(network, INPUTS, args.folder / name)


if __name__ == "__main__":
    main()
