"""Trains the Go network on labelled positions, and writes the engine's weight file.

A run goes on from its checkpoint, with whatever samples there are by then.
"""

import argparse
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel
from tqdm import tqdm

import export
import samples
from model import Network
from samples import Batch, Records

POINTS_A_BATCH = 12_000
WARMING_STEPS = 100
STEPS_A_CHECKPOINT = 500
# The lead is one noisy number for a whole board. Weighted more, it slows down all the rest.
LOSSES = {"policy": 1.0, "ownership": 14.0, "lead": 0.45, "win": 0.5}


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("run", type=Path, help="the folder for the checkpoint and the weight file")
    parser.add_argument("samples", type=Path, nargs="+", help="folders from `lab go samples`")
    parser.add_argument("--steps", type=int, required=True, help="batches in all")
    parser.add_argument(
        "--cooling", type=int, default=1, help="last steps, in which the rate falls"
    )
    parser.add_argument("--rate", type=float, default=2.5e-3, help="learning rate")
    parser.add_argument("--threads", type=int, default=1, help="at most one for each idle core")
    return parser.parse_args()


def batches(data: dict[int, Records], seed: int) -> Iterator[Batch]:
    """A batch has one size of board. Small boards cost less, so their positions come more often."""
    rng, sizes = np.random.default_rng(seed), list(data)
    shares = np.array([len(data[size]) * size for size in sizes])
    while True:
        size = sizes[rng.choice(len(sizes), p=shares / shares.sum())]
        picked = rng.integers(len(data[size]), size=POINTS_A_BATCH // size**2)
        yield samples.make_batch(data[size][picked], size, rng)


def divergence(logits: Tensor, targets: Tensor) -> Tensor:
    floor = functional.binary_cross_entropy(targets, targets)
    return functional.binary_cross_entropy_with_logits(logits, targets) - floor


def losses(network: Network, batch: Batch) -> Tensor:
    """In the order of `LOSSES`. The lead's is in points for each line of the board."""
    opinion, size = network(batch.boards), batch.boards.planes.shape[-1]
    policy = functional.kl_div(opinion.policy.log_softmax(1), batch.policy, reduction="batchmean")
    ownership = divergence(2 * opinion.ownership, (batch.ownership + 1) / 2)
    lead = functional.smooth_l1_loss(opinion.lead, batch.lead, beta=2) / size
    win = divergence(opinion.lead / opinion.spread, batch.win)
    return torch.stack([policy, ownership, lead, win])


def describe(values: Tensor) -> str:
    return ", ".join(f"{name} {value:.4g}" for name, value in zip(LOSSES, values, strict=True))


class Run:
    """The network, its optimisers, and its moving average, which is the one to ship."""

    def __init__(self, folder: Path) -> None:
        torch.manual_seed(0)
        self.folder, self.network, self.step = folder, Network(), 0
        self.average = AveragedModel(self.network, avg_fn=lambda old, new, _: old.lerp(new, 0.005))
        trunk = [*self.network.stem.parameters(), *self.network.blocks.parameters()]
        matrices = [each for each in trunk if each.ndim == 2]
        others = [each for each in self.network.parameters() if each not in set(matrices)]
        self.optimisers = [
            torch.optim.Muon(
                matrices, weight_decay=0.04, momentum=0.9, adjust_lr_fn="match_rms_adamw"
            ),
            torch.optim.AdamW(others, weight_decay=0, fused=True),
        ]
        self.checkpoint = folder / "checkpoint.pt"
        if self.checkpoint.exists():
            self.step, *states = torch.load(self.checkpoint)
            for part, state in zip(self.parts(), states, strict=True):
                part.load_state_dict(state)

    def parts(self) -> list[torch.nn.Module | torch.optim.Optimizer]:
        return [self.network, self.average, *self.optimisers]

    def learn(self, batch: Batch, rate: float) -> Tensor:
        values = losses(self.network, batch)
        self.network.zero_grad()
        torch.autograd.backward(values @ torch.tensor(list(LOSSES.values())))
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 3, error_if_nonfinite=True)
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
        self.average.update_parameters(self.network)
        self.step += 1
        return values.detach()

    def save(self, training: dict[int, Records]) -> None:
        """Each file is replaced whole, so a run can be stopped at any time."""
        self.folder.mkdir(parents=True, exist_ok=True)
        partial = self.folder / "partial"
        torch.save([self.step, *(part.state_dict() for part in self.parts())], partial)
        partial.replace(self.checkpoint)
        boards = (batch.boards for batch in islice(batches(training, 0), 12))
        partial.write_bytes(export.encode(self.shipped(), boards))
        partial.replace(self.folder / "go-network.bin")

    def shipped(self) -> Network:
        assert isinstance(self.average.module, Network)
        return self.average.module

    @torch.no_grad()
    def report(self, held_out: dict[int, Records], count: int) -> None:
        for size in sorted(held_out.keys() & {9, 13, 19}):
            some = islice(batches({size: held_out[size]}, 0), count)
            mean = torch.stack([losses(self.shipped(), batch) for batch in some]).mean(0)
            tqdm.write(f"step {self.step}, held out, size {size}: {describe(mean)}")


def main() -> None:
    arguments = read_arguments()
    torch.set_num_threads(arguments.threads)
    torch.set_flush_denormal(True)
    training = samples.load(arguments.samples, held_out=False)
    if not training:
        sys.exit("the folders hold no samples to train on: fill them with `lab go samples`")
    held_out = samples.load(arguments.samples, held_out=True)
    print(f"{sum(map(len, training.values()))} positions to train on", flush=True)

    run = Run(arguments.run)
    source, recent = batches(training, run.step), []
    steps = range(run.step, arguments.steps)
    for step in tqdm(steps, initial=run.step, total=arguments.steps, disable=None):
        pace = min(1, (step + 1) / WARMING_STEPS, (arguments.steps - step) / arguments.cooling)
        recent.append(run.learn(next(source), pace * arguments.rate))
        if run.step % STEPS_A_CHECKPOINT == 0:
            tqdm.write(f"step {run.step}, training: {describe(torch.stack(recent).mean(0))}")
            recent.clear()
            run.save(training)
        if run.step % (4 * STEPS_A_CHECKPOINT) == 0:
            run.report(held_out, 20)
    run.save(training)
    run.report(held_out, 100)


if __name__ == "__main__":
    main()
