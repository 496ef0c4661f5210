// Sends forms as commands, each once, and shows what they say back.

const DOUBLE_TAP_MS = 400;
const PATIENCE_MS = 15_000;
const RETRY_MS = 1000;
const GIVE_UP_MS = 60_000;
const SHOWN_MS = 5000;
const reply = document.getElementById("reply");
const overrule = document.getElementById("overrule");
// The id of each command that is on its way, or whose fate is unknown.
const requests = new Map();
const sending = new Set();
let closing;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function show(lines, kind) {
  clearTimeout(closing);
  const spans = lines.map(([text, style]) =>
    Object.assign(document.createElement("span"), { textContent: `${text}\n`, className: style }),
  );
  reply.firstElementChild.replaceChildren(...spans);
  reply.className = kind;
  overrule.hidden = true;
  reply.hidden = false;
  reply.firstElementChild.scrollTop = 0;
}

// The same id goes with each try, so that the server records the command once.
async function post(body, patience) {
  if (!requests.has(body)) requests.set(body, crypto.getRandomValues(new Uint32Array(4)).join("-"));
  const sent = new URLSearchParams(`${body}&request=${requests.get(body)}`);
  for (const end = Date.now() + GIVE_UP_MS; Date.now() < end; await pause(RETRY_MS)) {
    try {
      const signal = AbortSignal.timeout(patience);
      const response = await fetch(`do${location.search}`, { method: "POST", body: sent, signal });
      if (![429, 503].includes(response.status)) {
        const answer = await response.json().catch((error) => {
          if (response.ok) throw error;
        });
        if (answer) requests.delete(body);
        return answer;
      }
    } catch {
      // The connection is lost, and may come back.
    }
    show([[reply.dataset.waiting, "warned"]], "said");
    patience *= 2;
  }
}

function submit(event) {
  const { target: form, submitter: button } = event;
  if (form.method !== "post") return;
  event.preventDefault();
  const fields = new URLSearchParams(new FormData(form));
  if (button?.name) fields.append(button.name, button.value);
  const body = fields.toString();
  if (sending.has(body) || body === "line=") return;
  if (button?.dataset.confirm && !confirm(button.dataset.confirm)) return;
  send(form, body);
}

function offerToOverrule(form, body) {
  overrule.hidden = false;
  overrule.onclick = () => {
    const reason = prompt(overrule.dataset.ask);
    overrule.hidden = Boolean(reason);
    if (reason) send(form, `${body}&${new URLSearchParams({ "--force": reason })}`);
  };
}

async function send(form, body) {
  sending.add(body);
  const tapped = pause(DOUBLE_TAP_MS);
  const typed = new URLSearchParams(new FormData(form)).toString();
  const answer = await post(body, PATIENCE_MS);
  if (!answer) show([[reply.dataset.lost, "refused"]], "said");
  else {
    // What was typed since belongs to the next command.
    if (answer.ok && typed === new URLSearchParams(new FormData(form)).toString()) form.reset();
    if (answer.ok && "reload" in form.dataset) location.reload();
    const brief = answer.recorded && answer.lines[0]?.[0].startsWith("[");
    show(answer.lines, brief || !answer.ok ? "said" : "read");
    if (answer.may_overrule && form.id !== "console") offerToOverrule(form, body);
    if (brief && !answer.lines.some(([, style]) => style === "warned")) {
      reply.classList.toggle("logged", form.id !== "console");
      closing = setTimeout(() => (reply.hidden = true), SHOWN_MS);
    }
  }
  if (form.id !== "console") await tapped;
  sending.delete(body);
}

function recallLines(input) {
  const typed = [];
  let at = 0;
  input.form.addEventListener("submit", () => {
    if (input.value && input.value !== typed.at(-1)) typed.push(input.value);
    at = typed.length;
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    at = Math.max(0, Math.min(typed.length, at + step));
    input.value = typed[at] ?? "";
  });
}

if (reply) {
  const line = document.querySelector("#console input");
  if (line) recallLines(line);
  document.addEventListener("submit", submit);
  // By the second tap of two, another button may have come under the finger.
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest("button")) event.preventDefault();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") reply.hidden = true;
    if (event.key === "/" && line && !event.target.matches("input, select")) {
      event.preventDefault();
      line.focus();
    }
  });
  reply.lastElementChild.addEventListener("click", () => (reply.hidden = true));
}
