"""Rounding the encoder's weights to four bits, so that its outputs change as little as they can.

The method is GPTQ (Frantar et al. 2023): a matrix is rounded column by column, and each column's
error is made up for in those that are left, to go by the inputs that the matrix really gets.
"""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from encoder_network import Network, Pieces
from torch import nn

#: So many weights of a row share a scale. `TOP` is the highest of their sixteen levels.
BLOCK, TOP = 64, 15
_COLUMNS_AT_ONCE, _DAMPING, _TEXTS_AT_ONCE = 128, 0.01, 50


class Rounded(NamedTuple):
    """A weight is its block's `scale` times its `level` less the block's `zero`."""

    levels: torch.Tensor
    scales: torch.Tensor
    zeros: torch.Tensor


def input_products(network: Network, texts: Sequence[Pieces]) -> dict[nn.Linear, torch.Tensor]:
    """For each matrix of the layers, the sum of the outer products of its inputs."""
    products: dict[nn.Linear, torch.Tensor] = {}

    def add(linear: nn.Linear, inputs: tuple[torch.Tensor]) -> None:
        products[linear] = products.get(linear, 0) + inputs[0].T @ inputs[0]

    linears = [module for module in network.layers.modules() if isinstance(module, nn.Linear)]
    hooks = [linear.register_forward_pre_hook(add) for linear in linears]
    for start in range(0, len(texts), _TEXTS_AT_ONCE):
        network(texts[start : start + _TEXTS_AT_ONCE])
    for hook in hooks:
        hook.remove()
    return products


def rounded(weight: torch.Tensor, products: torch.Tensor) -> Rounded:
    blocks = weight.view(len(weight), -1, BLOCK)
    low, high = blocks.amin(dim=2).clamp(max=0), blocks.amax(dim=2).clamp(min=0)
    scales = ((high - low) / TOP).clamp(min=1e-8)
    zeros = (-low / scales).round()
    # The columns with the largest inputs go first, while many others can still make up for them.
    order = products.diag().argsort(descending=True)
    products = products[order][:, order].double()
    products += _DAMPING * products.diag().median() * torch.eye(len(order))
    inverse = torch.cholesky_inverse(torch.linalg.cholesky(products))
    spread = torch.linalg.cholesky(inverse, upper=True).float()
    columns = weight.T[order].clone()
    scale, zero = scales.T[order // BLOCK], zeros.T[order // BLOCK]
    levels, errors = torch.empty_like(columns), torch.empty_like(columns)
    for start in range(0, len(order), _COLUMNS_AT_ONCE):
        stop = start + _COLUMNS_AT_ONCE
        for k in range(start, stop):
            levels[k] = (columns[k] / scale[k] + zero[k]).round().clamp(0, TOP)
            errors[k] = (columns[k] - scale[k] * (levels[k] - zero[k])) / spread[k, k]
            columns[k + 1 : stop].addr_(spread[k, k + 1 : stop], errors[k], alpha=-1)
        columns[stop:] -= spread[start:stop, stop:].T @ errors[start:stop]
    return Rounded(levels[order.argsort()].T.to(torch.uint8), scales, zeros.to(torch.uint8))
