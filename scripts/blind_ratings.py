"""List 3% of the frames for training without their ratings, for a second labeller to rate.

python scripts/blind_ratings.py      # the result belongs in ratings/second
"""

import random

from rated_frames import frames_in

TWINS = 185
#: The files that the sample is drawn from.
FILES = [f"train/{batch:02}.txt" for batch in range(1, 14)]

if __name__ == "__main__":
    rng, frames = random.Random(0), [frame for name in FILES for frame in frames_in(name)]
    for first in rng.sample(range(0, len(frames), 2), TWINS):
        for frame in frames[first : first + 2]:
            fillers = sorted(word.replace(" ", "_") for word in frame.ratings)
            print(frame.kind, frame.seed, frame.text, " ".join(fillers), sep="|")
