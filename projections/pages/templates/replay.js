"use strict";
// Shows one step of the account at a time. It copies nodes, and never reads text as markup.
const [stage, scrub, playhead, play, speed] = ["stage", "scrub", "playhead", "play", "speed"].map(
  (id) => document.getElementById(id),
);
const scenes = [...document.querySelectorAll(".account .scene")];
const anchors = scenes.map((scene) => scene.id);
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const phone = matchMedia("(max-width: 40rem)");
const slips = document.getElementById("slips");
let at = -1;
let timer = null;
let linking = null;

// The steps to go through, by index. Undone slips are among them only when asked for.
function steps() {
  return [...scenes.keys()].filter((index) => slips?.checked || !scenes[index].matches(".slip"));
}

function count() {
  document.getElementById("count").textContent = steps().indexOf(at) + 1;
  document.getElementById("total").textContent = steps().length;
}

// Brings the top of the step into view, where its number and its tags are.
function scrollToStage() {
  const { top } = stage.getBoundingClientRect();
  if (top < 0 || top > innerHeight * (phone.matches ? 0.1 : 0.6)) stage.scrollIntoView();
}

function seats() {
  const found = new Map();
  stage.querySelectorAll(".board").forEach((board, column) => {
    for (const seat of board.querySelectorAll(".seat")) found.set(`${column} ${seat.dataset.key}`, seat);
  });
  return found;
}

function show(index) {
  index = scrub.value = steps().findLast((step) => step <= index) ?? 0;
  if (index === at) return;
  const tops = new Map([...seats()].map(([key, seat]) => [key, seat.offsetTop]));
  const focused = stage.contains(document.activeElement);
  scenes[at]?.removeAttribute("aria-current");
  stage.replaceChildren(scenes[index].cloneNode(true));
  scenes[index].setAttribute("aria-current", "step");
  if (focused) stage.querySelector(".entry").focus({ preventScroll: true });
  for (const [key, seat] of calm.matches ? [] : seats()) {
    const moved = tops.get(key) - seat.offsetTop;
    if (moved) seat.animate({ translate: [`0 ${moved}px`, "0 0"] }, { duration: 450, easing: "ease" });
  }
  at = index;
  scrub.setAttribute("aria-valuetext", scenes[at].querySelector(".entry").getAttribute("aria-label"));
  playhead.style.setProperty("--at", at);
  count();
}

function go(index) {
  show(index);
  if (phone.matches) scrollToStage();
  // Browsers limit how often the address may change, and scrubbing would pass that limit.
  clearTimeout(linking);
  linking = setTimeout(() => history.replaceState(null, "", `#${anchors[at]}`), 150);
}

function pause() {
  clearTimeout(timer);
  timer = null;
  play.classList.remove("playing");
  stage.setAttribute("aria-live", "polite");
}

function playOn() {
  if (at === moves.last()) return pause();
  const rolls = Math.min(scenes[at].querySelectorAll(".roll").length, 4);
  timer = setTimeout(() => { go(moves.forward()); playOn(); }, (1500 + 900 * rolls) / speed.value);
}

function toggle() {
  if (timer) return pause();
  go(at === moves.last() ? 0 : moves.forward());
  play.classList.add("playing");
  stage.setAttribute("aria-live", "off");
  playOn();
}

function seek(index) {
  pause();
  go(index);
}

function linked(hash) {
  return anchors.findIndex((anchor) => `#${encodeURIComponent(anchor)}` === hash);
}

function follow(hash) {
  if (linked(hash) < 0) return false;
  if (scenes[linked(hash)].matches(".slip")) slips.checked = true;
  seek(linked(hash));
  scrollToStage();
  return true;
}

const moves = {
  first: () => 0,
  back: () => at - 1,
  forward: () => steps().find((step) => step > at) ?? at,
  last: () => steps().at(-1),
};
const keys = { Home: moves.first, ArrowLeft: moves.back, ArrowRight: moves.forward, End: moves.last };
for (const [id, move] of Object.entries(moves)) {
  document.getElementById(id).addEventListener("click", () => seek(move()));
}
play.addEventListener("click", toggle);
slips?.addEventListener("change", () => { show(at); count(); });
scrub.addEventListener("input", () => seek(Number(scrub.value)));
document.querySelector(".lanes").addEventListener("click", (event) => {
  const { left, width } = event.currentTarget.getBoundingClientRect();
  seek(Math.floor(((event.clientX - left) / width) * scenes.length));
});
document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  const plain = !(event.ctrlKey || event.metaKey || event.shiftKey);
  if (link && plain && follow(link.hash)) event.preventDefault();
});
document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target === speed) return;
  if (keys[event.key]) seek(keys[event.key]());
  else if (event.key === " " && !event.target.closest("button, #slips")) toggle();
  else return;
  event.preventDefault();
});
addEventListener("hashchange", () => follow(location.hash));

// Without their ids, a link to a step shows it on the stage instead of scrolling to the account.
for (const scene of scenes) scene.removeAttribute("id");
for (const part of document.querySelectorAll("[hidden]")) part.hidden = false;
document.body.classList.add("scripted");
if (!follow(location.hash)) show(scenes.findIndex((scene) => scene.matches(".compared")));
