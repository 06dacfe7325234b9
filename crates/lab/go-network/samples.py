"""Batches of labelled positions, from the files that `lab go samples` writes."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

PLANES = 32
# A move's probability is kept as so many steps for each factor of e below 1.
STEPS_PER_E = 16
NEVER = 255
# Files whose number is a multiple of this are kept out of training, to measure on.
HELD_OUT_EVERY = 40

Records = NDArray[np.void]


@dataclass
class Boards:
    """The network's inputs, for boards of one size."""

    planes: Tensor
    """Boards, planes, rows, columns."""
    groups: Tensor
    """The group of every point of every board. No two boards share a group."""
    komi: Tensor
    """What the mover's lead on the board loses in the count."""


@dataclass
class Batch:
    """Boards, and what the teacher said of them, from the side of the mover."""

    boards: Boards
    policy: Tensor
    ownership: Tensor
    lead: Tensor
    win: Tensor


def layout(size: int) -> np.dtype[np.void]:
    points = size * size
    numbers = [("komi", "<f4"), ("lead", "<f4"), ("win", "<f4")]
    inputs = [("planes", "<u4", points), ("groups", "<u2", points)]
    labels = [("policy", "u1", points + 1), ("ownership", "i1", points)]
    return np.dtype([*numbers, *inputs, *labels])


def load(folders: list[Path], *, held_out: bool) -> dict[int, Records]:
    """The positions of each size."""
    paths = defaultdict(list)
    for path in sorted(path for folder in folders for path in folder.glob("*.samples")):
        number, size = map(int, path.stem.split("."))
        if (number % HELD_OUT_EVERY == 0) == held_out:
            paths[size].append(path)
    return {
        size: np.concatenate([np.fromfile(path, layout(size)) for path in paths[size]])
        for size in sorted(paths)
    }


def make_batch(records: Records, size: int, rng: np.random.Generator) -> Batch:
    """Each board is turned by one of its eight symmetries."""
    count, grid = len(records), np.arange(size * size).reshape(size, size)
    images = [np.rot90(side, turns).ravel() for side in (grid, grid.T) for turns in range(4)]
    order = np.stack(images)[rng.integers(8, size=count)]

    def turned(field: str) -> NDArray[np.generic]:
        return np.take_along_axis(records[field], order, axis=1)

    def numbers(field: str) -> Tensor:
        return torch.from_numpy(records[field].copy())

    bits = np.unpackbits(turned("planes").view(np.uint8), bitorder="little")
    planes = torch.from_numpy(bits).view(count, size, size, PLANES).permute(0, 3, 1, 2)
    groups = torch.from_numpy(turned("groups").astype(np.int64))
    counts = groups.amax(1) + 1
    groups += (counts.cumsum(0) - counts)[:, None]
    rarity = torch.from_numpy(np.hstack([turned("policy"), records["policy"][:, -1:]]))
    policy = torch.exp(rarity.float() / -STEPS_PER_E) * (rarity != NEVER)
    return Batch(
        boards=Boards(planes, groups.flatten(), numbers("komi")),
        policy=policy / policy.sum(1, keepdim=True),
        ownership=torch.from_numpy(turned("ownership")) / 127,
        lead=numbers("lead"),
        win=numbers("win"),
    )
