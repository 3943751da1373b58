"""The encoder in PyTorch: RoBERTa, a mark on the target, and a head for the steps of the scale."""

from collections.abc import Sequence

import torch
from torch import nn
from torch.nn import functional
from transformers import AutoModel

from verbfit.measures.vf3.encoder import STEPS, Pieces

BASE = "FacebookAI/roberta-base"
#: The embeddings and so many layers stay as they are, which saves a fifth of the time.
FROZEN = 3
HEADS, HEAD_WIDTH = 12, 256
#: RoBERTa counts positions from 2.
FIRST_POSITION = 2


class Network(nn.Module):
    """Gives the log-odds of passing each step of the scale, once that step is reached."""

    def __init__(self) -> None:
        super().__init__()
        base = AutoModel.from_pretrained(BASE, add_pooling_layer=False)
        self.embeddings, self.layers = base.embeddings, base.encoder.layer
        self.embeddings.requires_grad_(False)
        self.layers[:FROZEN].requires_grad_(False)
        width = base.config.hidden_size
        self.mark = nn.Parameter(0.1 * torch.randn(width))
        self.head = nn.Sequential(
            nn.Linear(2 * width, HEAD_WIDTH), nn.GELU(), nn.Linear(HEAD_WIDTH, STEPS)
        )

    def forward(self, texts: Sequence[Pieces]) -> torch.Tensor:
        # The texts lie end to end, so that only attention spends time on padding.
        ids = torch.tensor([piece for text in texts for piece in text.ids])
        is_target = torch.tensor([flag for text in texts for flag in text.is_target])
        lengths = torch.tensor([len(text.ids) for text in texts])
        is_filled = torch.arange(int(lengths.max())) < lengths[:, None]
        text_of, position = is_filled.nonzero().T
        states = self.embeddings.LayerNorm(
            self.embeddings.word_embeddings(ids)
            + self.embeddings.position_embeddings(position + FIRST_POSITION)
            + self.embeddings.token_type_embeddings.weight[0]
        )
        for depth, layer in enumerate(self.layers):
            if depth == FROZEN:
                states = states + is_target[:, None] * self.mark
            states = _through(layer, states, is_filled)
        in_text = text_of == torch.arange(len(texts))[:, None]
        in_target = in_text & is_target
        # With no mark, the whole text is the target.
        in_target = torch.where(in_target.any(dim=1, keepdim=True), in_target, in_text)
        with torch.autocast("cpu", enabled=False):
            means = [(part / part.sum(1, keepdim=True)) @ states for part in (in_target, in_text)]
            return self.head(torch.cat(means, dim=1))


def _through(layer: nn.Module, states: torch.Tensor, is_filled: torch.Tensor) -> torch.Tensor:
    count, longest = is_filled.shape
    places = is_filled.flatten().nonzero()[:, 0]

    def by_text(flat: torch.Tensor) -> torch.Tensor:
        padded = flat.new_zeros(count * longest, flat.shape[1]).index_copy(0, places, flat)
        return padded.view(count, longest, HEADS, -1).transpose(1, 2)

    attention, after = layer.attention.self, layer.attention.output
    query, key, value = (
        by_text(part(states)).float() for part in (attention.query, attention.key, attention.value)
    )
    # Written out, since PyTorch's own attention is many times slower on such short texts.
    with torch.autocast("cpu", enabled=False):
        affinity = query @ key.transpose(2, 3) / query.shape[3] ** 0.5
        mixed = affinity.masked_fill(~is_filled[:, None, None], -torch.inf).softmax(dim=3) @ value
    mixed = mixed.transpose(1, 2).reshape(count * longest, -1).index_select(0, places)
    states = after.LayerNorm(states + after.dense(mixed))
    inner = functional.gelu(layer.intermediate.dense(states))
    return layer.output.LayerNorm(states + layer.output.dense(inner))


def log_chances(steps: torch.Tensor) -> torch.Tensor:
    """The log-probability of each rating from 1 to 7."""
    reached = functional.pad(functional.logsigmoid(steps).cumsum(dim=1), (1, 0))
    return reached + functional.pad(functional.logsigmoid(-steps), (0, 1))
