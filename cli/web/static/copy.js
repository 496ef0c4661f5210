// The clipboard's own interface needs a secure context, which plain HTTP is not.

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[name=copy]");
  if (!button) return;
  const text = button.closest(".copyable").querySelector("pre");
  // Safari copies only when something is selected. Should it fail, the text is ready for Ctrl-C.
  getSelection().selectAllChildren(text);
  const asPlainText = (event) => {
    event.clipboardData.setData("text/plain", text.textContent);
    event.preventDefault();
  };
  document.addEventListener("copy", asPlainText);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", asPlainText);
  if (!copied) return;
  getSelection().removeAllRanges();
  button.textContent = button.dataset.done;
});
