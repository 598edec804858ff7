// Keeps what was typed in one form while another is sent, or while the host logs in again.
// A form's data-keeps says what it is for, so a score is only ever put back into its own game's card.
"use strict";

for (const form of document.querySelectorAll("form[data-keeps]")) {
  const key = form.dataset.keeps;
  const boxes = [...form.querySelectorAll("input, select, textarea")].filter(
    (box) => !["hidden", "file"].includes(box.type) && !box.name.endsWith("_held"),
  );
  const nameOf = (box) => (box.type === "checkbox" ? `${box.name} ${box.value}` : box.name);
  const part = (box) => (box.type === "checkbox" ? "checked" : "value");
  const keep = () =>
    sessionStorage.setItem(key, JSON.stringify(Object.fromEntries(boxes.map((box) => [nameOf(box), box[part(box)]]))));

  if ("sent" in form.dataset) keep();
  const typed = JSON.parse(sessionStorage.getItem(key) ?? "{}");
  for (const box of boxes) {
    if (nameOf(box) in typed && typed[nameOf(box)] !== box[part(box)]) {
      box[part(box)] = typed[nameOf(box)];
      box.classList.add("unsaved");
      box.title = "Typed earlier, and not saved yet";
      box.closest("details")?.setAttribute("open", "");
    }
  }
  form.addEventListener("input", keep);
  form.addEventListener("submit", () => sessionStorage.removeItem(key));
}
