// The pages work without this file. It adds dropping a file, sorting and filtering rows, copying,
// and a sign of life while waiting.
const status = document.getElementById("status");
const zone = document.querySelector(".drop");
const file = zone?.querySelector("input");

function say(text, isError = false) {
  status.textContent = text;
  status.classList.toggle("error", isError);
}

document.addEventListener("submit", (event) => {
  if (file?.files[0]?.size > Number(file?.dataset.limit)) {
    event.preventDefault();
    say(`The file is over ${file.dataset.limit / 2 ** 20} MB. Use the command line for it.`, true);
  } else if (event.submitter?.name === "download") {
    say("The download will start in a moment.");
  } else {
    say("Working… The first query on a model can take a minute.");
  }
});
window.addEventListener("pageshow", () => say(""));

if (zone) {
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  document.addEventListener("dragleave", () => zone.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    if (event.dataTransfer.files.length) {
      file.files = event.dataTransfer.files;
      file.form.requestSubmit();
    }
  });
}

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function addSorting(table, onSort) {
  const headings = [...table.tHead.rows[0].cells];
  headings.forEach((heading, place) => {
    const button = element("button", { type: "button" });
    button.append(...heading.childNodes);
    heading.append(button);
    button.addEventListener("click", () => {
      const sign = heading.ariaSort === "ascending" ? -1 : 1;
      const cells = [...table.tBodies[0].rows].map((row) => {
        const text = row.cells[place].dataset.value ?? row.cells[place].textContent.trim();
        return { row, text, number: Number(text.replace(",", ".").replace("\u2212", "-") || NaN) };
      });
      // Numbers go by their value and before any text. Empty cells come last, either way.
      cells.sort(
        (a, b) =>
          !a.text - !b.text ||
          isNaN(a.number) - isNaN(b.number) ||
          sign * (isNaN(a.number) ? order.compare(a.text, b.text) : a.number - b.number),
      );
      table.tBodies[0].append(...cells.map((cell) => cell.row));
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.ariaSort = sign > 0 ? "ascending" : "descending";
      onSort();
    });
  });
}

function addFilters(box, table) {
  const count = box.querySelector("[role=status]");
  const place = [...table.tHead.rows[0].cells].findIndex((cell) => /^verdict(_verbfit)*$/.test(cell.textContent));
  const verdictOf = (row) => row.cells[place]?.textContent;
  const verdicts = new Set([...table.tBodies[0].rows].map(verdictOf).filter(Boolean));
  const search = element("input", { type: "search", placeholder: "Filter the rows", ariaLabel: "Filter the rows" });
  const choice = element("select", { ariaLabel: "Verdict", hidden: !verdicts.size });
  const showAll = element("button", { type: "button", className: "plain", textContent: "Show all" });
  const bar = element("div", { className: "filters" });
  let most = Number(box.dataset.shown);

  function update() {
    const wanted = search.value.toLowerCase();
    let matches = 0;
    for (const row of [...table.tBodies[0].rows]) {
      const hasText = !wanted || [...row.cells].some((cell) => cell.textContent.toLowerCase().includes(wanted));
      const isMatch = hasText && (!choice.value || verdictOf(row) === choice.value);
      matches += isMatch;
      row.hidden = !isMatch || matches > most;
    }
    const rows = `${matches.toLocaleString("en")} ${wanted || choice.value ? "matching " : ""}row${matches === 1 ? "" : "s"}`;
    count.textContent = matches > most ? `The first ${most.toLocaleString("en")} of ${rows} are shown.` : `${rows}.`;
    showAll.hidden = matches <= most;
  }

  choice.append(new Option("Any verdict", ""), ...[...verdicts].sort().map((verdict) => new Option(verdict)));
  showAll.addEventListener("click", () => {
    most = Infinity;
    update();
  });
  bar.addEventListener("input", update);
  bar.append(search, choice, showAll);
  box.prepend(bar);
  update();
  return update;
}

const order = new Intl.Collator(undefined, { numeric: true });
for (const box of document.querySelectorAll(".sortable")) {
  const table = box.querySelector("table");
  addSorting(table, addFilters(box, table));
}

for (const text of document.querySelectorAll(".copyable")) {
  const button = element("button", { type: "button", className: "plain", textContent: "Copy" });
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(text.innerText);
    button.textContent = "Copied";
  });
  text.before(button);
}
