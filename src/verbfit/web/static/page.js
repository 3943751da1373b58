// The pages work without this file. It adds dropping a file, and a sign of life while waiting.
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
