// Sending one form, or a login, interrupts the typing in a page's other forms. That typing is put back once, if
// this page is the next of the host's pages to be shown. Leaving a page in any other way gives its typing up.
// A form's data-keeps says what it is for, so a score is only ever put back into its own game's card.
"use strict";

const KEPT_MS = 15 * 60 * 1000;
const forms = [...document.querySelectorAll("form[data-keeps]")];
const boxesOf = (form) =>
  [...form.querySelectorAll("input, select, textarea")].filter(
    (box) => !["hidden", "file"].includes(box.type) && !box.name.endsWith("_held"),
  );
const nameOf = (form, box) => `${form.dataset.keeps} ${box.name} ${box.type === "checkbox" ? box.value : ""}`;
const part = (box) => (box.type === "checkbox" ? "checked" : "value");

function mark(box) {
  box.classList.add("unsaved");
  box.title = "Typed earlier, and not saved yet";
  box.closest("details")?.setAttribute("open", "");
}

function keep(except) {
  const typed = {};
  for (const form of forms.filter((one) => one !== except)) {
    for (const box of boxesOf(form).filter((one) => "typed" in one.dataset)) typed[nameOf(form, box)] = box[part(box)];
  }
  sessionStorage.setItem("interrupted", JSON.stringify({ typed, at: Date.now() }));
}

const isAQuestion = document.querySelector(".question") !== null;
const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
if (!isAQuestion) {
  const kept = JSON.parse(sessionStorage.getItem("interrupted") ?? "{}");
  const typed = !cameBack && Date.now() - kept.at < KEPT_MS ? kept.typed : {};
  sessionStorage.removeItem("interrupted");
  for (const form of forms) {
    for (const box of boxesOf(form)) {
      const value = typed[nameOf(form, box)];
      if (value !== undefined && value !== box[part(box)]) {
        box[part(box)] = value;
        box.dataset.typed = "";
      }
      if ("typed" in box.dataset) mark(box);
    }
  }
  addEventListener("input", (event) => (event.target.dataset.typed = ""));
  addEventListener("submit", (event) => event.target.matches("nav form") || keep(event.target));
  addEventListener("logged-out", () => keep());
}
// A link, such as one on a question's page, leaves the typing behind.
addEventListener("click", (event) => event.target.closest("a") && sessionStorage.removeItem("interrupted"));
