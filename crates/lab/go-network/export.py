"""The weight file, laid out as `Weights` in `crates/engine/src/go/network/weights.rs`."""

import zlib
from collections.abc import Iterable, Iterator

import torch
from torch import Tensor

from model import WIDTH, Convolution, Network
from samples import Boards

TAG = b"TGo2"
# The most that an activation or a weight may be. Two products then fit in 16 bits, as AVX2 needs.
MOST = 127


def measure_ranges(network: Network, batches: Iterable[Boards]) -> dict[Convolution, Tensor]:
    """What one step is worth in each input channel of each convolution.

    A channel's range is the mean of its largest value in each batch, so that an outlier is
    clipped and costs the others no precision.
    """
    layers = [layer for layer in network.blocks.modules() if isinstance(layer, Convolution)]
    peaks: dict[Convolution, list[Tensor]] = {layer: [] for layer in layers}

    def note(layer: Convolution, inputs: tuple[Tensor]) -> None:
        peaks[layer].append(inputs[0].amax((0, 2, 3)).float())

    hooks = [layer.register_forward_pre_hook(note) for layer in layers]
    for boards in batches:
        network(boards)
    for hook in hooks:
        hook.remove()
    return {layer: torch.stack(peaks[layer]).mean(0).clamp(1e-3) / MOST for layer in layers}


def convolution(layer: Convolution, input_steps: Tensor, output_steps: Tensor) -> Iterator[Tensor]:
    weight = layer.weight.view(WIDTH, 9, -1) * input_steps
    steps = weight.abs().amax((1, 2)).clamp(1e-9) / MOST
    kernel = (weight / steps[:, None, None]).round().to(torch.int8)
    yield kernel.view(WIDTH, 9, -1, 4).permute(1, 2, 0, 3)
    yield steps / output_steps
    yield layer.bias / output_steps


def tensors(network: Network, steps: dict[Convolution, Tensor]) -> Iterator[Tensor]:
    one = torch.ones(1)
    yield from convolution(network.stem, one, one)
    for block in network.stack():
        inputs, hidden = steps[block.first], steps[block.second]
        yield 1 / inputs
        yield from convolution(block.first, inputs, hidden)
        yield from convolution(block.second, hidden, one)
    for block in network.stack():
        if block.pooling:
            factors = steps[block.first][:, None] / steps[block.second]
            yield block.pooling.group.weight.T * factors
            yield block.pooling.board.weight.T * factors
    yield from (network.summary.weight.T, network.summary.bias)
    yield from (network.points.weight, network.verdict.weight)
    yield from (network.points.bias, network.verdict.bias)


@torch.no_grad()
def encode(network: Network, batches: Iterable[Boards]) -> bytes:
    """`batches` should be like the positions that the engine will meet."""
    parts = tensors(network, measure_ranges(network, batches))
    body = b"".join(part.detach().contiguous().numpy().tobytes() for part in parts)
    return TAG + zlib.crc32(body).to_bytes(4, "little") + body
