// The service's picture of a battle or campaign. Nothing else on the screen waits for it.

import { answering } from "./answers.js";
import { button, h } from "./dom.js";

/**
 * `show(description)` fetches it anew. While that is slow or fails, the last one is faded out.
 * @param {string} label
 * @param {() => Promise<Blob>} read
 * @param {AbortSignal} signal
 */
export function livePicture(label, read, signal) {
  const image = h("img");
  const enlarge = button("Enlarge", () => (enlarge.ariaPressed = enlarge.ariaPressed !== "true"), {
    class: "small",
    "aria-pressed": false,
    "data-repeats": true,
  });
  const { ask, notice } = answering({
    load: read,
    show(drawn, /** @type {string} */ description) {
      URL.revokeObjectURL(image.src);
      Object.assign(image, { src: URL.createObjectURL(drawn), alt: description, className: "" });
    },
    clear: () => (image.className = "outdated"),
    waiting: "Drawing…",
    signal,
  });
  signal.addEventListener("abort", () => URL.revokeObjectURL(image.src));
  const frame = h("div", { tabindex: 0, role: "group", "aria-label": label }, image);
  return { element: h("section", { class: "card table" }, enlarge, frame, notice), show: ask };
}
