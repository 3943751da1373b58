"""Reading the shipped encoder back into PyTorch, so that training can go on from it."""

import onnx
import torch
from encoder_network import Network
from encoder_rounding import BLOCK
from onnx import numpy_helper
from torch import nn

from verbfit.measures.vf3 import encoder


def _levels(packed: torch.Tensor, rows: int) -> torch.Tensor:
    return torch.stack([packed & 15, packed >> 4], dim=-1).view(rows, -1).float()


@torch.no_grad()
def shipped_network() -> Network:
    """The weights come as rounded. The embeddings were never trained, so RoBERTa's own are kept."""
    network, graph = Network(), onnx.load(encoder.WEIGHTS).graph
    constants = {c.name: torch.tensor(numpy_helper.to_array(c)) for c in graph.initializer}
    # `export_encoder.py` writes the nodes in the order of the network's modules.
    modules = [*network.layers.modules(), *network.head]
    linears = (module for module in modules if isinstance(module, nn.Linear))
    norms = (m for m in [network.embeddings.LayerNorm, *modules] if isinstance(m, nn.LayerNorm))
    for node, following in zip(graph.node, [*graph.node[1:], None], strict=True):
        given = [constants[name] for name in node.input if name in constants]
        if node.op_type == "LayerNormalization":
            next(norms).load_state_dict({"weight": given[0], "bias": given[1]})
        elif "marks" in node.input:
            network.mark.copy_(given[0])
        elif node.op_type.startswith("MatMul") and given:
            bias = constants[following.input[1]]
            next(linears).load_state_dict({"weight": _matrix(*given), "bias": bias})
    return network


def _matrix(
    stored: torch.Tensor, scales: torch.Tensor | None = None, zeros: torch.Tensor | None = None
) -> torch.Tensor:
    if scales is None:
        return stored.T
    rows = len(stored)
    levels = _levels(stored, rows).view(rows, -1, BLOCK)
    return (scales.view(rows, -1, 1) * (levels - _levels(zeros, rows)[..., None])).view(rows, -1)
