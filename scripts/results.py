"""Regenerate the tables of docs/results.md from the bundled model.

python scripts/results.py
"""

import re
from pathlib import Path

import verbfit
from verbfit.evaluation import registry
from verbfit.measures import methods
from verbfit.measures.selectivity import MEASURES
from verbfit.reports.document import decimal

PAGE = Path(__file__).parents[1] / "docs" / "results.md"


def markdown(header: list[str], rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


def cell(row: dict) -> str:
    if row["value"] is None:
        return "none"
    value = f"{row['hits']}/{row['items']}" if row["hits"] is not None else decimal(row["value"])
    text = f"{value}<br>({decimal(row['low'])}, {decimal(row['high'])})"
    return text + (f"<br>{row['coverage']:.0%} covered" if row["coverage"] < 0.97 else "")


def results(model: verbfit.Model, names: list[str], *, selectivity: bool) -> str:
    rows = []
    for dataset, part in registry.find_parts("all"):
        if bool(part.role) == selectivity:
            title = dataset.title(part)
            found = [model.evaluate(title, name).row(0, named=True) for name in names]
            widest = max(found, key=lambda row: row["coverage"])
            baseline = "none" if widest["frequency"] is None else decimal(widest["frequency"])
            published = "<br>".join(f"{decimal(v)} {who}" for who, v in part.published.items())
            name = f"`{title}`<br>{widest['metric']}" + ", tune" * (dataset.use == "tune")
            rows.append([name, *map(cell, found), baseline, published])
    return markdown(["Task", *(f"`{name}`" for name in names), "Frequency", "Published"], rows)


def fill(name: str, text: str) -> None:
    """Replace what stands between two comments called `name`."""
    pattern = re.compile(f"(<!-- {name} -->\n).*?(<!-- end -->)", re.DOTALL)
    PAGE.write_text(pattern.sub(lambda found: found[1] + text + found[2], PAGE.read_text()))


def main() -> None:
    model = verbfit.load()
    fill("model", f"`{model.info()['signature']}`\n")
    fill("fit", results(model, methods.everyday(), selectivity=False))
    fill("selectivity", results(model, list(MEASURES), selectivity=True))


if __name__ == "__main__":
    main()
