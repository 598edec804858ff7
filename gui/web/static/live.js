// Keeps the parts marked data-live up to date, by fetching the page again, and runs the clocks in between.
"use strict";

const parts = () => [...document.querySelectorAll("[data-live]")];
const content = (page) => page.getElementById("content");
const lost = document.getElementById("lost");
const address = document.body.dataset.address ?? location.href;
const everyMs = 1000 * parts()[0]?.dataset.live;
let shown = parts().map((part) => part.innerHTML);
let fetchedAt = performance.now();
let pressed = false;

// A page that answers a form becomes its own plain address, so Back and Reload never send the form again.
if (document.body.dataset.address) history.replaceState(null, "", address);
// A page that the browser has kept would show typing that was given up, and a league that has moved on.
addEventListener("pageshow", (event) => event.persisted && location.reload());

function show(page) {
  const scrolled = document.querySelector(".bracket")?.scrollLeft;
  const fresh = [...page.querySelectorAll("[data-live]")];
  if (document.body.classList.contains("hosting") || fresh.length === shown.length) {
    parts().forEach((part, n) => {
      if (fresh[n] && fresh[n].innerHTML !== shown[n]) part.innerHTML = shown[n] = fresh[n].innerHTML;
    });
  } else {
    // What it showed is gone or back again, as a playoff game may be. An overlay then shows nothing.
    content(document).innerHTML = lost || fresh.length ? content(page).innerHTML : "";
    shown = fresh.map((part) => part.innerHTML);
  }
  if (scrolled) document.querySelector(".bracket")?.scrollTo(scrolled, 0);
  const [ours, theirs] = [document, page].map((one) => one.querySelector(".watching nav"));
  if (ours && theirs && ours.innerHTML !== theirs.innerHTML) ours.innerHTML = theirs.innerHTML;
  fetchedAt = performance.now();
}

async function refresh() {
  try {
    const reply = await fetch(address, { signal: AbortSignal.timeout(10000) });
    if (reply.redirected) {
      dispatchEvent(new Event("logged-out"));
      return location.assign(reply.url);
    }
    if (reply.status >= 500) throw new Error(reply.statusText);
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    // Swapping a link or a button under a finger would swallow the tap.
    if (!pressed) show(page);
    if (lost) lost.hidden = true;
  } catch {
    if (lost) lost.hidden = false;
  }
  setTimeout(refresh, everyMs);
}

function tick() {
  const passed = Math.min(5, (performance.now() - fetchedAt) / 1000);
  for (const clock of document.querySelectorAll("time[data-running]")) {
    const left = Math.ceil(Math.max(0, clock.dataset.left - passed));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  }
}

if (everyMs) {
  setTimeout(refresh, everyMs);
  setInterval(tick, 100);
}
addEventListener("pointerdown", () => {
  pressed = true;
  setTimeout(() => (pressed = false), 500);
});
addEventListener("click", (event) => {
  // The second half of a double click may find the next page already there, with another button in that place.
  if (event.detail > 1 && event.target.matches("button")) event.preventDefault();
  else if (event.target.matches("[data-print]")) print();
});
