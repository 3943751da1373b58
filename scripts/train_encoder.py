"""Fine-tune the encoder on the model-labelled ratings. It needs the `train` extra.

    python scripts/train_encoder.py FOLDER [--threads N]

FOLDER holds the checkpoint. Run the same command again to go on from it, after a stop or once more
of the files are there. No published dataset is read.
"""

import argparse
import math
import random
import time
from pathlib import Path

import torch
from encoder_examples import Group, event_groups, twin_groups
from encoder_network import Network, log_chances
from rated_frames import FOLDER, frames_in

from verbfit.measures.vf3.encoder import pieces_of

#: A stage for each file, so that training can start while others are still being rated. In the
#: later stages the bare events join in. A last stage sees some again, as the rate falls to 0.
FILES = [f"train/{batch:02}.txt" for batch in range(1, 16)]
WITH_EVENTS = range(7, len(FILES))
SEEN_AGAIN = 0.35
TEXTS_PER_STEP = 32
RATE, HEAD_RATE, WARM_UP = 3e-5, 5e-4, 60
#: The weight of the order within a group, beside that of the ratings themselves.
RANKING = 0.5
SAVE_EVERY = 100


def stage_steps(stage: int) -> list[list[Group]]:
    """The same on every call, so that a run can be taken up again."""
    rng = random.Random(stage)
    if stage < len(FILES):
        groups = list(twin_groups(frames_in(FILES[stage]), rng))
        if stage in WITH_EVENTS:
            groups += event_groups()[WITH_EVENTS.index(stage) :: len(WITH_EVENTS)]
    else:
        groups = [group for name in FILES for group in twin_groups(frames_in(name), rng)]
        groups = rng.sample(groups, round(SEEN_AGAIN * len(groups))) + event_groups()
    rng.shuffle(groups)
    steps: list[list[Group]] = [[]]
    for group in groups:
        if sum(map(len, steps[-1])) >= TEXTS_PER_STEP:
            steps.append([])
        steps[-1].append(group)
    return steps


def loss_of(network: Network, groups: list[Group]) -> torch.Tensor:
    examples = [example for group in groups for example in group]
    with torch.autocast("cpu"):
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


def train(folder: Path) -> None:
    torch.manual_seed(0)
    network = Network()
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

    while stage <= len(FILES):
        if stage < len(FILES) and not (FOLDER / FILES[stage]).exists():
            raise SystemExit(f"The next stage needs {FOLDER / FILES[stage]}.")
        steps, losses, start = stage_steps(stage), [], time.monotonic()
        while step < len(steps):
            share = min(1, (total + 1) / WARM_UP) if stage < len(FILES) else 1 - step / len(steps)
            for group, rate in zip(optimiser.param_groups, (RATE, HEAD_RATE), strict=True):
                group["lr"] = rate * share
            loss = loss_of(network, steps[step])
            loss.backward()
            torch.nn.utils.clip_grad_norm_(body + head, 2.0)
            optimiser.step()
            optimiser.zero_grad()
            losses.append(loss.item())
            step, total = step + 1, total + 1
            if total % SAVE_EVERY == 0:
                save(stage, step, total)
                speed = len(losses) * TEXTS_PER_STEP / (time.monotonic() - start)
                mean = sum(losses) / len(losses)
                print(
                    f"stage {stage}, step {step}/{len(steps)}: loss {mean:.3f}, {speed:.0f} texts/s"
                )
                losses, start = [], time.monotonic()
        stage, step = stage + 1, 0
        save(stage, step, total)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--threads", type=int, default=2)
    arguments = parser.parse_args()
    torch.set_num_threads(arguments.threads)
    arguments.folder.mkdir(exist_ok=True)
    train(arguments.folder)
