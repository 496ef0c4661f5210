// Opens one control or card at a time, in a dialog that no live update touches.

import { morph, parse } from "./morph.js";
import { DOUBLE_TAP_MS, acknowledge, fieldsOf, pause, post, show } from "./requests.js";

const SETTLE_MS = 200;
const dialog = document.getElementById("dialog");
const opened = document.getElementById("opened");
const sending = new Set();
// Numbers the dialog's requests. A late answer is dropped once this has moved on.
let asked = 0;
let settling;

// The file of a form as it was when it was chosen, and the fields that describe it.
const uploads = new WeakMap();

// A folder is sent as one upload: its wanted files end to end, with each one's size and path in a `part` field.
async function uploadOf({ files, dataset: { wanted } }) {
  if (!wanted) return { file: new Blob([await files[0].arrayBuffer()]), fields: [["file", files[0].name]] };
  const [folder] = files[0].webkitRelativePath.split("/");
  const pathOf = (file) => file.webkitRelativePath.slice(folder.length + 1);
  const parts = [...files].filter((file) => new RegExp(`^(?:${wanted})$`).test(pathOf(file)));
  return {
    file: new Blob([await new Blob(parts).arrayBuffer()]),
    fields: [["file", folder], ["folder", "yes"], ...parts.map((file) => ["part", `${file.size}:${pathOf(file)}`])],
  };
}

function bodyOf(form) {
  const fields = fieldsOf(form);
  uploads.get(form)?.fields.forEach((field) => fields.append(...field));
  return fields.toString();
}

function fill(html) {
  const content = parse(html);
  const form = content.querySelector("form.control, form.query");
  const same = dialog.open && form && form.id === opened.querySelector("form")?.id;
  document.getElementById("trouble").hidden = true;
  if (same) return morph(opened, content);
  opened.replaceChildren(content);
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  // On a phone, focus in a field would bring up the keyboard over the form.
  const fields = matchMedia("(pointer: fine)").matches ? opened.querySelectorAll(".control :is(input, select, textarea)") : [];
  const wanted = [...fields].find((field) => !field.validity.valid || field.name.startsWith("die:"));
  (wanted ?? opened).focus({ preventScroll: true });
}

async function open(route, body, file) {
  const mine = ++asked;
  const answer = await post(route, body, file);
  if (mine !== asked) return;
  if (answer.html) fill(answer.html);
  else show(answer.lines);
}

// An answer that comes after the dialog was dismissed must not open it again.
function dismiss() {
  asked++;
  dialog.close();
}

function whileBusy(button, work) {
  button.setAttribute("aria-busy", "true");
  work.finally(() => button.removeAttribute("aria-busy"));
}

async function send(body, form) {
  const key = form ?? body;
  if (sending.has(key)) return;
  sending.add(key);
  clearTimeout(settling);
  const mine = ++asked;
  const tapped = pause(DOUBLE_TAP_MS);
  const answer = await post(form?.dataset.route ?? "do", body, uploads.get(form)?.file);
  if (answer.ok) {
    if (mine === asked || form?.isConnected) dialog.close();
    // A wide page shows the first line in its log, and no other.
    if (!dialog.open) acknowledge(answer.lines, answer.lines.length > 1 ? "" : "logged");
  } else if (answer.html && (mine === asked || form?.isConnected || !dialog.open)) {
    fill(answer.html);
    document.getElementById("question")?.focus();
    document.getElementById("form-ending").scrollIntoView({ block: "nearest" });
  } else {
    show(answer.html ? [[parse(answer.html).querySelector("[role=alert]").textContent]] : answer.lines);
  }
  if (!form) await tapped;
  sending.delete(key);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[type=button]");
  if (!button) return;
  const body = new URLSearchParams({ [button.name]: button.value }).toString();
  if (button.name === "close") dismiss();
  else if (button.name === "card") whileBusy(button, open("card", body));
  else if (button.name === "route") open(button.value, "");
  else if ("atOnce" in button.dataset) send(body);
  else if (button.name === "offer") open("control", body);
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!form.matches(".control, .query")) return;
  event.preventDefault();
  if (form.matches(".query")) open("card", bodyOf(form));
  else send(bodyOf(form) + (button?.name === "confirmed" ? `&confirmed=${button.value}` : ""), form);
});

// Has the form drawn again once typing pauses, as its price, its dice and its refusal depend on the fields.
dialog.addEventListener("input", async ({ target, target: { form } }) => {
  if (!form?.matches(".control") || sending.has(form)) return;
  if (target.closest("#source")) form.querySelectorAll(".answer").forEach((answer) => answer.remove());
  if (target.files?.length) uploads.set(form, await uploadOf(target));
  asked++;
  clearTimeout(settling);
  settling = setTimeout(() => open(form.dataset.route ?? "control", bodyOf(form), uploads.get(form)?.file), SETTLE_MS);
});
// Empties a file field before each choice: a browser sends no event when the same file, since edited, is chosen again.
dialog.addEventListener("click", ({ target }) => target.type === "file" && (target.value = ""));

dialog.addEventListener("close", () => {
  if (dialog.open) return;
  clearTimeout(settling);
  opened.replaceChildren();
});
dialog.addEventListener("cancel", dismiss);
