"""The network. `crates/engine/src/go/network` computes the same in integers."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from samples import PLANES, Boards

BLOCKS = 6
WIDTH = 64
HIDDEN = 32
# The planes of the points where the mover may not play: either side's stones, and suicide or ko.
CLOSED_PLANES = (0, 12, 26)


@dataclass
class Opinion:
    """From the side of the mover."""

    policy: Tensor
    """Logits of the points, then of a pass."""
    ownership: Tensor
    """Before the hyperbolic tangent."""
    lead: Tensor
    spread: Tensor
    """The points of lead that multiply the odds of a win by e."""


class Convolution(nn.Module):
    """3 by 3, with its weights as a matrix, which Muon needs: outputs by rows, columns, inputs."""

    def __init__(self, inputs: int, outputs: int, gain: float) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(outputs, 9 * inputs) * gain / (9 * inputs) ** 0.5)
        self.bias = nn.Parameter(torch.zeros(outputs))

    def forward(self, inputs: Tensor) -> Tensor:
        kernel = self.weight.view(len(self.bias), 3, 3, -1).permute(0, 3, 1, 2)
        return functional.conv2d(inputs, kernel, self.bias, padding=1)


class Pooling(nn.Module):
    """What a point learns from the whole of its group, and from the whole board."""

    def __init__(self) -> None:
        super().__init__()
        self.group = nn.Linear(WIDTH, WIDTH, bias=False)
        self.board = nn.Linear(WIDTH, WIDTH, bias=False)

    def forward(self, inputs: Tensor, groups: Tensor) -> Tensor:
        count, size = len(inputs), inputs.shape[-1]
        points = inputs.permute(0, 2, 3, 1).reshape(-1, WIDTH)
        sizes = groups.bincount()[:, None]
        index = groups[:, None].expand(-1, WIDTH)
        sums = points.new_zeros(len(sizes), WIDTH).scatter_add(0, index, points)
        owners = groups.new_empty(len(sizes))
        owners[groups] = torch.arange(len(groups)) // size**2
        means = sums.new_zeros(count, WIDTH, dtype=torch.float32).index_add(0, owners, sums.float())
        # Nearly the sum over a small group, to count its eyes; five times the mean of a large one.
        rows: Tensor = self.group(sums / (0.8 + 0.2 * sizes)) + self.board(means / size**2)[owners]
        return rows.gather(0, index).view(count, size, size, WIDTH).permute(0, 3, 1, 2)


class Block(nn.Module):
    def __init__(self, *, pools: bool) -> None:
        super().__init__()
        self.first = Convolution(WIDTH, WIDTH, gain=1.4)
        self.second = Convolution(WIDTH, WIDTH, gain=0.3)
        self.pooling = Pooling() if pools else None

    def forward(self, trunk: Tensor, groups: Tensor) -> Tensor:
        inputs = trunk.relu()
        hidden = self.first(inputs)
        if self.pooling:
            hidden += self.pooling(inputs, groups)
        result: Tensor = self.second(hidden.relu_()).add_(trunk)
        return result


class Network(nn.Module):
    """Komi is no input: the network counts the board, so it knows every komi alike."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = Convolution(PLANES, WIDTH, gain=2.5)
        self.blocks = nn.ModuleList(Block(pools=index % 2 == 1) for index in range(BLOCKS))
        self.points = nn.Linear(WIDTH, 2)
        self.summary = nn.Linear(2 * WIDTH + 2, HIDDEN)
        self.verdict = nn.Linear(HIDDEN, 3)
        for layer in (self.points, self.verdict):
            nn.init.zeros_(layer.weight)

    def stack(self) -> list[Block]:
        return [block for block in self.blocks if isinstance(block, Block)]

    def forward(self, boards: Boards) -> Opinion:
        size = boards.planes.shape[-1]
        with torch.autocast("cpu", torch.bfloat16):
            trunk = self.stem(boards.planes.bfloat16())
            for block in self.stack():
                trunk = block(trunk, boards.groups)
        points = trunk.relu().permute(0, 2, 3, 1).flatten(1, 2).float()
        policy, ownership = self.points(points).unbind(2)
        owners, mean = ownership.tanh(), points.mean(1)
        doubt = (1 + (1 - owners.detach().square()).sum(1, keepdim=True)).log()
        extent = torch.full_like(doubt, (size - 13) / 6)
        hidden = self.summary(torch.cat([mean, mean * extent, extent, doubt - 3], 1)).relu()
        passing, correction, spread = self.verdict(hidden).unbind(1)
        closed = boards.planes[:, CLOSED_PLANES].any(1).bool().flatten(1)
        return Opinion(
            policy=torch.cat([policy.masked_fill(closed, -1e4), passing[:, None]], 1),
            ownership=ownership,
            lead=owners.sum(1) + 4 * correction - boards.komi,
            spread=(spread + doubt[:, 0] / 3).exp(),
        )
