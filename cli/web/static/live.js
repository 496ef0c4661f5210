// Keeps the page as the server says it is.

import { morph, parse } from "./morph.js";

// The server sends a message at least every 15 seconds, so this long a silence is a lost connection.
const SILENCE_MS = 40_000;
const RETRY_MS = 1000;
const address = `events${location.search}`;
const log = document.getElementById("log");
const unread = document.getElementById("unread");
const title = document.title;
let source;
let timer;
let called;

function redraw(panel, html) {
  const focused = panel.contains(document.activeElement) && document.activeElement;
  morph(panel, parse(html));
  if (!focused || focused.isConnected) return;
  // A new turn has new buttons: the keyboard stays on the one that reads the same, or nearby.
  const same = [...panel.querySelectorAll("button")].find((b) => b.textContent === focused.textContent);
  panel.tabIndex = -1;
  (same ?? panel).focus({ preventScroll: true });
}

// Tells a player who is looking elsewhere that they are waited for, or were whispered to.
function signal() {
  const calls = document.querySelector("[data-calls]")?.dataset.calls;
  const whispered = unread && !unread.hidden && unread.className ? "✉ " : "";
  document.title = whispered + (calls ? `● ${calls} · ${title}` : title);
  if (calls && calls !== called && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
  called = calls;
}

function apply({ panels = {}, entries = [] }) {
  const latest = log?.firstElementChild;
  for (const [id, html] of Object.entries(panels)) redraw(document.getElementById(id), html);
  for (const html of entries) log.prepend(parse(html));
  while (log && log.children.length > log.dataset.most) log.lastElementChild.remove();
  if (unread && log.getBoundingClientRect().top > innerHeight - 60) {
    for (let row = log.firstElementChild; row && row.id !== latest?.id; row = row.nextElementSibling) {
      // A row with a button is the player's own roll.
      if (!row.matches(".hidden") && row.querySelector("button")) continue;
      unread.hidden = false;
      if (row.matches(".hidden")) unread.className = "whispered";
    }
  }
  signal();
}

if (unread) {
  const read = ([{ isIntersecting }]) => {
    if (isIntersecting) Object.assign(unread, { hidden: true, className: "" });
    signal();
  };
  new IntersectionObserver(read, { rootMargin: "0px 0px -60px" }).observe(log);
}

function hangUp() {
  source?.close();
  clearTimeout(timer);
}

function connect() {
  hangUp();
  timer = setTimeout(lost, SILENCE_MS);
  source = new EventSource(address);
  source.onerror = lost;
  source.onmessage = ({ data }) => {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
    apply(JSON.parse(data));
    document.getElementById("offline").hidden = true;
    document.body.dataset.live = "yes";
  };
}

async function lost() {
  hangUp();
  document.body.dataset.live = "no";
  document.getElementById("offline").hidden = false;
  timer = setTimeout(connect, RETRY_MS);
  const answer = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (answer?.status === 404) {
    hangUp();
    document.getElementById("offline").hidden = true;
    document.getElementById("revoked").hidden = false;
  }
}

// A browser allows six connections to a server, so a tab that is out of sight gives its own back.
// A player's keeps it, as its title must say when their turn comes.
const rests = () => document.hidden && !unread;
document.addEventListener("visibilitychange", () => {
  if (rests()) hangUp();
  else if (!document.hidden) connect();
});
addEventListener("online", connect);
addEventListener("offline", lost);
if (!rests()) connect();
