// Sends the console's lines, and the form that makes a campaign.

import { DOUBLE_TAP_MS, acknowledge, fieldsOf, pause, post, reply, show } from "./requests.js";

const sending = new Set();

function submit(event) {
  const { target: form, submitter: button } = event;
  if (form.method !== "post") return;
  event.preventDefault();
  const fields = fieldsOf(form);
  if (button?.name) fields.append(button.name, button.value);
  const body = fields.toString();
  if (sending.has(body) || body === "line=") return;
  send(form, body);
}

async function send(form, body) {
  sending.add(body);
  const tapped = pause(DOUBLE_TAP_MS);
  const typed = fieldsOf(form).toString();
  const answer = await post("do", body);
  // The form is kept if it changed meanwhile: the next command is being typed.
  if (answer.ok && typed === fieldsOf(form).toString()) form.reset();
  if (answer.ok && "reload" in form.dataset) location.reload();
  if (answer.recorded && answer.lines[0]?.[0].startsWith("[")) acknowledge(answer.lines, "");
  else show(answer.lines, answer.ok ? "read" : "said");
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
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && line && !event.target.closest("input, select, textarea, dialog")) {
      event.preventDefault();
      line.focus();
    }
  });
}
