"""Everything that a measure may draw on, each part loaded when it is first asked for."""

from verbfit.counts import Counts
from verbfit.slots import Slots
from verbfit.spaces.plmi import PlmiSpace


class Evidence:
    """A model's counts, and the views and spaces derived from them."""

    def __init__(self, counts: Counts) -> None:
        self.counts = counts
        self.slots = Slots(counts)
        self.plmi = PlmiSpace(self.slots)
