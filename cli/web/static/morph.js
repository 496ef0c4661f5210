// Changes only what differs, so that what is being typed, the focus and the open folds all stay.

export function parse(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  return holder.content;
}

export function morph(parent, wanted) {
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
  // A button or a tick box with another value is replaced, so that a press or a tick never passes to another choice.
  const chooses = node.nodeName === "BUTTON" || ["radio", "checkbox"].includes(node.type);
  return old.nodeName === node.nodeName && ["id", "name", ...(chooses ? ["value"] : [])].every(same);
}

function patch(old, node) {
  if (old.isEqualNode(node)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = node.nodeValue;
    return;
  }
  const { value: typed, checked } = old;
  for (const name of new Set([...old.getAttributeNames(), ...node.getAttributeNames()])) {
    const value = node.getAttribute(name);
    if (name === "open" || old.getAttribute(name) === value) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  if (old.nodeName === "SELECT") {
    old.replaceChildren(...node.childNodes);
    if ([...old.options].some((option) => option.value === typed)) old.value = typed;
  } else if (old.nodeName === "INPUT") {
    // The server's copy of a form may be older than the last tick.
    old.checked = checked;
  } else {
    morph(old, node);
  }
}
