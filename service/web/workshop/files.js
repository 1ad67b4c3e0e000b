// Files on the user's device: choosing, dropping and downloading.

import { Problem } from "../common/api.js";
import { h } from "../common/dom.js";

const MOST_BYTES = 2 * 2 ** 20;

/**
 * A file's content, unless the service would refuse it for its size.
 * @param {File} file
 */
export async function bytesOf(file) {
  /** @param {string} why */
  const refusal = (why) =>
    new Problem({ status: 422, code: "invalid", detail: `${file.name} ${why}.` });
  if (file.size > MOST_BYTES)
    throw refusal("is larger than 2 MB, which is the most that a file may be");
  return file.arrayBuffer().then(
    (content) => new Uint8Array(content),
    () => Promise.reject(refusal("cannot be read. If it is a folder, choose the file inside it")),
  );
}

/** @type {(label: string, aside: string, take: (file: File) => unknown) => HTMLElement} */
export function filePicker(label, aside, take) {
  const input = h("input", {
    type: "file",
    class: "unseen",
    "aria-label": label,
    "data-key": label,
  });
  input.onchange = () => {
    const [file] = input.files;
    input.value = ""; // so that the same file, once mended, can be chosen again
    if (file) take(file);
  };
  return h("label", { class: "file-picker" }, input, h("b", {}, label), h("small", {}, aside));
}

/** @type {(marked: HTMLElement, signal: AbortSignal, take: (file: File) => unknown) => void} */
export function takeDrops(marked, signal, take) {
  /** @param {DragEvent} event */
  function handle(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    marked.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") take(event.dataTransfer.files[0]);
  }
  addEventListener("dragover", handle, { signal });
  addEventListener("dragleave", handle, { signal });
  addEventListener("drop", handle, { signal });
}

/** @type {(name: string, document: unknown) => void} */
export function download(name, document) {
  const file = new Blob([JSON.stringify(document, null, 2)], { type: "application/json" });
  const href = URL.createObjectURL(file);
  h("a", { href, download: `${name}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
