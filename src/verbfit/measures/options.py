"""The options of one call. What outlives a call is in `Resources`."""

from dataclasses import dataclass

from verbfit._util.files import PathLike


@dataclass(frozen=True)
class Options:
    """What a user may choose, for those methods and measures that take it."""

    vectors: PathLike | None = None
    weight: str = "uni"
    lm: str | None = None
    instruments: str = "with+use"
    top: int | None = None
    bottom: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "weight", self.weight.strip().lower())

    @property
    def given(self) -> list[str]:
        """Those that were chosen, of the options that only some methods take."""
        names = ("vectors", "weight", "lm", "top", "bottom")
        return [name for name in names if getattr(self, name) not in (getattr(Options, name), "")]
