// Keeps the page as the server says it is.

// The server speaks at least every 15 seconds.
const SILENCE_MS = 40_000;
const RETRY_MS = 1000;
const address = `events${location.search}`;
const log = document.getElementById("log");
let source;
let timer;

function parse(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  return holder.content;
}

// Changes only what differs, so that what is being typed, the focus and the open folds all stay.
function morph(parent, wanted) {
  const kept = new Map([...parent.children].filter((e) => e.id).map((e) => [e.id, e]));
  let next = parent.firstChild;
  for (const node of [...wanted.childNodes]) {
    const old = node.id ? kept.get(node.id) : next;
    if (old && alike(old, node)) {
      while (next !== old && next) next = discard(next, kept);
      if (next === old) next = old.nextSibling;
      else parent.append(old);
      patch(old, node);
    } else {
      parent.insertBefore(node, next);
    }
  }
  while (next) next = discard(next, kept);
}

function discard(node, kept) {
  const following = node.nextSibling;
  kept.delete(node.id);
  node.remove();
  return following;
}

function alike(old, node) {
  const same = (name) => old.getAttribute?.(name) === node.getAttribute?.(name);
  // A button that would do something else is another button: a press begun on the old one is lost.
  const fixed = ["id", "name", ...(node.nodeName === "BUTTON" ? ["value"] : [])];
  return old.nodeName === node.nodeName && fixed.every(same);
}

function patch(old, node) {
  if (old.isEqualNode(node)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = node.nodeValue;
    return;
  }
  for (const { name, value } of node.attributes) {
    if (name !== "open" && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (old.nodeName !== "SELECT") return morph(old, node);
  const chosen = old.dataset.chosen;
  old.replaceChildren(...node.childNodes);
  const option = [...old.options].find((option) => option.value === chosen);
  (option ?? old.options[0] ?? {}).selected = true;
}

function apply({ panels = {}, entries = [] }) {
  for (const [id, html] of Object.entries(panels)) morph(document.getElementById(id), parse(html));
  for (const html of entries) log.prepend(parse(html));
  while (log.children.length > log.dataset.most) log.lastElementChild.remove();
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
document.addEventListener("visibilitychange", () => (document.hidden ? hangUp() : connect()));
addEventListener("online", connect);
addEventListener("offline", lost);
document.addEventListener("change", ({ target }) => {
  if (target.nodeName === "SELECT") target.dataset.chosen = target.value;
});
document.addEventListener("reset", ({ target }) => {
  for (const select of target.querySelectorAll("select")) delete select.dataset.chosen;
});
if (!document.hidden) connect();
