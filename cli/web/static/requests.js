// Talks to the server, and shows what it says back.

const PATIENCE_MS = 15_000;
const RETRY_MS = 1000;
const GIVE_UP_MS = 60_000;
const SHOWN_MS = 5000;
export const DOUBLE_TAP_MS = 400;
export const reply = document.getElementById("reply");
// The id of each request that is on its way, or whose fate is unknown.
const requests = new Map();
let closing;

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const fieldsOf = (form) => new URLSearchParams(new FormData(form));

// French sets a space inside its quotes, and a line must not break there.
const unbroken = (text) => text.replace(/« /g, "«\u00a0").replace(/ »/g, "\u00a0»");

export function show(lines, kind = "said") {
  // An open dialog covers the reply bar, so the lines go in the dialog.
  const trouble = document.querySelector("dialog[open] #trouble");
  if (trouble) {
    trouble.textContent = lines.map(([text]) => unbroken(text)).join(" ");
    trouble.hidden = false;
    trouble.scrollIntoView({ block: "nearest" });
    return;
  }
  clearTimeout(closing);
  const spans = lines.map(([text, style]) =>
    Object.assign(document.createElement("span"), { textContent: `${unbroken(text)}\n`, className: style }),
  );
  reply.firstElementChild.replaceChildren(...spans);
  reply.className = kind;
  reply.hidden = false;
  reply.firstElementChild.scrollTop = 0;
}

// The answer to a recorded command closes by itself, unless it holds a warning.
export function acknowledge(lines, kind) {
  const warned = lines.some(([, style]) => style === "warned");
  show(lines, warned ? "said" : `said ${kind}`);
  if (!warned) closing = setTimeout(() => (reply.hidden = true), SHOWN_MS);
}

// The same id goes with each try, so that the server records the command once.
// A file is sent as it is, and the fields then go in the address.
export async function post(route, body, file) {
  if (!requests.has(body)) requests.set(body, crypto.getRandomValues(new Uint32Array(4)).join("-"));
  const sent = new URLSearchParams(`${body}&request=${requests.get(body)}`);
  const address = file ? `${route}?${sent}&${location.search.slice(1)}` : route + location.search;
  let patience = PATIENCE_MS;
  for (const end = Date.now() + GIVE_UP_MS; Date.now() < end; await pause(RETRY_MS)) {
    try {
      const signal = AbortSignal.timeout(patience);
      const response = await fetch(address, { method: "POST", body: file ?? sent, signal });
      if (response.status === 429) continue;
      if (response.status !== 503) {
        const answer = await response.json().catch((error) => {
          if (response.ok) throw error;
        });
        if (!answer) break;
        requests.delete(body);
        if (reply.className === "waiting") reply.hidden = true;
        return answer;
      }
    } catch {
      // The connection is lost, and may come back.
    }
    show([[reply.dataset.waiting, "warned"]], "waiting");
    patience *= 2;
  }
  return { ok: false, lines: [[reply.dataset.lost, "refused"]] };
}

// Ignores the second tap of a double tap, as another button may have come under the finger.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !event.target.closest("button")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);
document.addEventListener("keydown", ({ key }) => key === "Escape" && reply && (reply.hidden = true));
reply?.lastElementChild.addEventListener("click", () => (reply.hidden = true));
