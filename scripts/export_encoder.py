"""Write a trained encoder into the package, as ONNX with rounded weights.

    python scripts/export_encoder.py FOLDER      # the folder of train_encoder.py

It prints how closely the file agrees with the unrounded network, on frames that neither has seen.
"""

import json
import random
import sys
from pathlib import Path

import numpy as np
import onnx
import torch
from encoder_examples import twin_groups
from encoder_network import BASE, FIRST_POSITION, FROZEN, HEADS, Network, log_chances
from encoder_rounding import BLOCK, Rounded, input_products, rounded
from onnx import TensorProto, helper, numpy_helper
from rated_frames import frames_in
from torch import nn
from transformers import AutoTokenizer

from verbfit.measures.vf3 import encoder

#: An embedding's numbers have this many levels, so that three of them fit into sixteen bits.
LEVELS = 40
CALIBRATING_GROUPS, CHECKED_GROUPS = 900, 60


class Graph:
    """ONNX nodes, added one call at a time. A value is known by its name."""

    def __init__(self) -> None:
        self.nodes, self.constants = [], []

    def constant(self, values) -> str:
        array = values.numpy() if isinstance(values, torch.Tensor) else np.asarray(values)
        self.constants.append(numpy_helper.from_array(array, f"c{len(self.constants)}"))
        return self.constants[-1].name

    def __call__(self, operator: str, *inputs, **attributes) -> str:
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        self.nodes.append(helper.make_node(operator, names, [f"v{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def normalised(self, states: str, norm: nn.LayerNorm) -> str:
        return self("LayerNormalization", states, norm.weight, norm.bias, epsilon=norm.eps)

    def linear(self, states: str, linear: nn.Linear, weights: Rounded | None = None) -> str:
        if weights is None:
            return self("Add", self("MatMul", states, linear.weight.T), linear.bias)
        rows, width = weights.levels.shape
        product = self(
            "MatMulNBits",
            states,
            _two_to_a_byte(weights.levels).view(rows, -1, BLOCK // 2),
            weights.scales.flatten(),
            _two_to_a_byte(weights.zeros).flatten(),
            domain="com.microsoft",
            K=width,
            N=rows,
            bits=4,
            block_size=BLOCK,
            # Single precision, since rounded activations would vary by processor.
            accuracy_level=1,
        )
        return self("Add", product, linear.bias)


def _two_to_a_byte(levels: torch.Tensor) -> torch.Tensor:
    return (levels[:, ::2] | levels[:, 1::2] << 4).contiguous()


def _embedded(graph: Graph, embeddings: nn.Module) -> str:
    table = embeddings.word_embeddings.weight
    centre, spread, middle = table.mean(dim=0), table.std(dim=0), (LEVELS - 1) / 2
    standard = (table - centre) / spread
    steps = standard.abs().amax(dim=1, keepdim=True) / middle
    levels = (standard / steps + middle).round().int().view(len(table), -1, 3)
    powers = torch.tensor([1, LEVELS, LEVELS**2], dtype=torch.int32)
    packed = (levels * powers).sum(dim=2, keepdim=True).numpy().astype(np.uint16)

    triples = graph("Cast", graph("Gather", packed, "ids"), to=TensorProto.INT32)
    digits = graph("Mod", graph("Div", triples, powers), np.int32(LEVELS))
    digits = graph("Cast", graph("Reshape", digits, [0, 0, -1]), to=TensorProto.FLOAT)
    words = graph("Mul", graph("Sub", digits, np.float32(middle)), graph("Gather", steps, "ids"))
    offsets = embeddings.position_embeddings.weight[FIRST_POSITION:] + centre
    offsets += embeddings.token_type_embeddings.weight[0]
    positions = graph("Slice", offsets.half(), [0], graph("Shape", "ids", start=1), [0])
    positions = graph("Cast", positions, to=TensorProto.FLOAT)
    states = graph("Add", graph("Mul", words, spread), positions)
    return graph.normalised(states, embeddings.LayerNorm)


def _layer(graph: Graph, states: str, layer: nn.Module, products: dict) -> str:
    def linear(inputs: str, module: nn.Linear) -> str:
        return graph.linear(inputs, module, rounded(module.weight, products[module]))

    attention, after = layer.attention.self, layer.attention.output
    query, key, value = (
        graph("Reshape", linear(states, part), [0, 0, HEADS, -1])
        for part in (attention.query, attention.key, attention.value)
    )
    affinity = graph(
        "MatMul",
        graph("Transpose", query, perm=[0, 2, 1, 3]),
        graph("Transpose", key, perm=[0, 2, 3, 1]),
    )
    scale = np.float32((HEADS / attention.query.out_features) ** 0.5)
    shares = graph("Softmax", graph("Mul", affinity, scale))
    mixed = graph("MatMul", shares, graph("Transpose", value, perm=[0, 2, 1, 3]))
    mixed = graph("Reshape", graph("Transpose", mixed, perm=[0, 2, 1, 3]), [0, 0, -1])
    states = graph.normalised(graph("Add", states, linear(mixed, after.dense)), after.LayerNorm)
    inner = graph("Gelu", linear(states, layer.intermediate.dense))
    output = graph("Add", states, linear(inner, layer.output.dense))
    return graph.normalised(output, layer.output.LayerNorm)


def as_onnx(network: Network, products: dict) -> onnx.ModelProto:
    """It takes texts of one length, as `verbfit.measures.vf3.encoder` lays them out."""
    graph = Graph()
    states = _embedded(graph, network.embeddings)
    for depth, layer in enumerate(network.layers):
        if depth == FROZEN:
            states = graph("Add", states, graph("Mul", "marks", network.mark))
        states = _layer(graph, states, layer, products)
    # Each text stays a row by itself, so that its sums do not depend on the size of its batch.
    means = graph("Reshape", graph("MatMul", "shares", states), [0, 1, -1])
    hidden = graph("Gelu", graph.linear(means, network.head[0]))
    steps = graph.linear(hidden, network.head[2])
    inputs = [
        helper.make_tensor_value_info("ids", TensorProto.INT64, ["texts", "pieces"]),
        helper.make_tensor_value_info("marks", TensorProto.FLOAT, ["texts", "pieces", 1]),
        helper.make_tensor_value_info("shares", TensorProto.FLOAT, ["texts", 2, "pieces"]),
    ]
    output = helper.make_tensor_value_info(steps, TensorProto.FLOAT, ["texts", 1, 6])
    return helper.make_model(
        helper.make_graph(graph.nodes, "verbfit", inputs, [output], graph.constants),
        opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)],
        ir_version=9,
    )


def main(folder: Path) -> None:
    torch.set_grad_enabled(False)
    network, rng = Network().requires_grad_(False), random.Random(0)
    network.load_state_dict(torch.load(folder / "checkpoint.pt", mmap=True)["network"])
    encoder.FOLDER.mkdir(exist_ok=True)
    tokenizer = json.loads(AutoTokenizer.from_pretrained(BASE).backend_tokenizer.to_str())
    encoder.TOKENIZER.write_text(json.dumps(tokenizer, separators=(",", ":"), ensure_ascii=False))

    groups = rng.sample(list(twin_groups(frames_in("train"), rng)), CALIBRATING_GROUPS)
    texts = [encoder.pieces_of(rng.choice(group).text) for group in groups]
    onnx.save(as_onnx(network, input_products(network, texts)), encoder.WEIGHTS)
    print(f"{encoder.WEIGHTS.stat().st_size / 1e6:.1f} MB; identity {encoder.checksum()}")

    groups = rng.sample(list(twin_groups(frames_in("join"), rng)), CHECKED_GROUPS)
    unseen = [example.text for group in groups for example in group]
    both = (
        network([encoder.pieces_of(text) for text in unseen]),
        torch.tensor(encoder.steps(unseen)),
    )
    exact, shipped = (log_chances(steps.float()).exp() @ torch.arange(1.0, 8) for steps in both)
    gap = (exact - shipped).abs().mean()
    print(f"expected rating: r = {np.corrcoef(exact, shipped)[0, 1]:.4f}, mean gap {gap:.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
