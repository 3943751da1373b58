"""Fine-tune the encoder on the model-labelled ratings. It needs the `train` extra.

    python scripts/train_encoder.py FOLDER ROUND [--threads N] [--bfloat16]

Round 1 starts from RoBERTa. Round 2 starts from the encoder in the package, so export round 1
first. FOLDER holds one round's checkpoint. Run the same command again to go on from it, after a
stop or once more of the files are there. No published dataset is read.
"""

import argparse
import math
import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from encoder_examples import Group, event_groups, twin_groups
from encoder_import import shipped_network
from encoder_network import Network, log_chances
from rated_frames import FOLDER, frames_in

from verbfit.measures.vf3.encoder import pieces_of


class Round(NamedTuple):
    """A run that two cores finish within two hours.

    It has a stage for each of its `batches`, so that it can start while others are still being
    rated. The bare events are spread over the stages in `with_events`. A last stage sees a `share`
    of the batches in `seen_again`, and all the events, as the rate falls to 0.
    """

    start: Callable[[], Network]
    batches: Sequence[int]
    with_events: range
    seen_again: range
    share: float
    texts_per_step: int
    rate: float


SECOND_BATCHES = [17, 19, 20, 18, *range(21, 26)]
ROUNDS = {
    1: Round(Network, range(1, 16), range(7, 15), range(1, 16), 0.35, 32, 3e-5),
    2: Round(shipped_network, SECOND_BATCHES, range(0), range(1, 16), 0.15, 32, 3e-5),
}
HEAD_RATE, WARM_UP = 5e-4, 60
#: The weight of the order within a group, beside that of the ratings themselves.
RANKING = 0.5
SAVE_EVERY = 100


def batch_groups(batch: int, rng: random.Random) -> list[Group]:
    name = f"train/{batch:02}.txt"
    if not (FOLDER / name).exists():
        raise SystemExit(f"The next stage needs {FOLDER / name}.")
    return list(twin_groups(frames_in(name), rng))


def stage_steps(plan: Round, stage: int) -> list[list[Group]]:
    """The same on every call, so that a run can be taken up again."""
    rng = random.Random(stage)
    if stage < len(plan.batches):
        groups = batch_groups(plan.batches[stage], rng)
        if stage in plan.with_events:
            groups += event_groups()[plan.with_events.index(stage) :: len(plan.with_events)]
    else:
        groups = [group for batch in plan.seen_again for group in batch_groups(batch, rng)]
        groups = rng.sample(groups, round(plan.share * len(groups))) + event_groups()
    rng.shuffle(groups)
    steps: list[list[Group]] = [[]]
    for group in groups:
        if sum(map(len, steps[-1])) >= plan.texts_per_step:
            steps.append([])
        steps[-1].append(group)
    return steps


def loss_of(network: Network, groups: list[Group], *, bfloat16: bool) -> torch.Tensor:
    examples = [example for group in groups for example in group]
    with torch.autocast("cpu", enabled=bfloat16):
        chances = log_chances(network([pieces_of(example.text) for example in examples]))
    scale = torch.arange(1, 8)
    lowest, highest = torch.tensor([example[1:] for example in examples]).T
    is_allowed = (scale >= lowest[:, None]) & (scale <= highest[:, None])
    surprise = -chances.masked_fill(~is_allowed, -math.inf).logsumexp(dim=1).mean()
    expected = chances.exp() @ scale.float()
    group_of = torch.tensor([place for place, group in enumerate(groups) for _ in group])
    gaps = (lowest[:, None] - highest).clamp(0, 2) * (group_of[:, None] == group_of)
    disorder = torch.nn.functional.softplus(expected - expected[:, None])
    return surprise + RANKING * 2 * (gaps * disorder).sum() / gaps.sum().clamp(min=1)


def train(folder: Path, plan: Round, *, bfloat16: bool) -> None:
    torch.manual_seed(0)
    network = plan.start()
    body = [weight for weight in network.layers.parameters() if weight.requires_grad]
    head = [network.mark, *network.head.parameters()]
    optimiser = torch.optim.AdamW([{"params": body}, {"params": head}], fused=True)
    path, stage, step, total = folder / "checkpoint.pt", 0, 0, 0
    if path.exists():
        saved = torch.load(path)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        stage, step, total = saved["place"]

    def save(*place: int) -> None:
        state = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
        torch.save(state | {"place": place}, path.with_suffix(".part"))
        path.with_suffix(".part").replace(path)

    last = len(plan.batches)
    while stage <= last:
        steps, losses, start = stage_steps(plan, stage), [], time.monotonic()
        while step < len(steps):
            share = min(1, (total + 1) / WARM_UP) if stage < last else 1 - step / len(steps)
            for group, rate in zip(optimiser.param_groups, (plan.rate, HEAD_RATE), strict=True):
                group["lr"] = rate * share
            loss = loss_of(network, steps[step], bfloat16=bfloat16)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(body + head, 2.0)
            optimiser.step()
            optimiser.zero_grad()
            losses.append(loss.item())
            step, total = step + 1, total + 1
            if step % SAVE_EVERY == 0 or step == len(steps):
                save(stage, step, total)
                speed = len(losses) * plan.texts_per_step / (time.monotonic() - start)
                mean = sum(losses) / len(losses)
                print(
                    f"stage {stage}, step {step}/{len(steps)}: loss {mean:.3f}, {speed:.0f} texts/s"
                )
                losses, start = [], time.monotonic()
        stage, step = stage + 1, 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("round", type=int, choices=ROUNDS)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument(
        "--bfloat16", action="store_true", help="four times as fast with AMX, and slower without"
    )
    arguments = parser.parse_args()
    torch.set_num_threads(arguments.threads)
    arguments.folder.mkdir(exist_ok=True)
    train(arguments.folder, ROUNDS[arguments.round], bfloat16=arguments.bfloat16)
