// Lets `fill` redraw a part of the page under the hands of someone who is using it.

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

const CONTROLS = "button, summary, label, a, input, select, textarea";
const LIST_OPEN = CSS.supports("selector(:open)") ? "select:open" : null;
const LOOK_AGAIN_MS = 50;

/** @type {WeakSet<EventTarget>} The fields that the user has changed. */
const touched = new WeakSet();
/** @type {WeakSet<EventTarget>} Those whose `change` event is still to come. */
const unfinished = new WeakSet();
/** @type {WeakMap<Element, number>} */
const putOff = new WeakMap();
/** @type {Element | null} */
let pressed = null;
let swapping = false;

/**
 * @param {string} type
 * @param {(target: Element, event: Event) => void} handle
 */
const on = (type, handle) =>
  addEventListener(type, (e) => e.target instanceof Element && handle(e.target, e), true);

on(
  "pointerdown",
  (target) => (pressed = target.closest("select") ? null : target.closest(CONTROLS)),
);
for (const type of ["pointerup", "pointercancel", "contextmenu"]) on(type, () => (pressed = null));
on("input", (field) => (touched.add(field), unfinished.add(field)));
// Chromium takes the removal of a half-typed field for its end.
on("change", (field, event) => (swapping ? event.stopPropagation() : unfinished.delete(field)));
on("reset", (form) => form.querySelectorAll(CONTROLS).forEach((field) => touched.delete(field)));

/**
 * Runs `draw` now, or once no control in `parent` is held down or has its list open: the browser
 * drops a click whose button goes between press and release.
 * @param {Element} parent
 * @param {() => void} draw
 */
export function whenFree(parent, draw) {
  clearTimeout(putOff.get(parent));
  if (!parent.contains(pressed) && !(LIST_OPEN && parent.querySelector(LIST_OPEN))) return draw();
  putOff.set(
    parent,
    setTimeout(() => whenFree(parent, draw), LOOK_AGAIN_MS),
  );
}

/**
 * Replaces the children. What was typed, chosen, unfolded or scrolled passes to the element with the
 * same `data-key`, until its form is reset. A field that is drawn with another value takes that
 * one, unless it is being typed in. A checkbox outside a form always shows what it is drawn with.
 * @param {Element} parent
 * @param {(Node | string)[]} children
 */
export function swap(parent, children) {
  const focused = document.activeElement;
  const keyed = () => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll("[data-key]")]);
  const before = new Map(keyed().map((each) => [each.dataset.key, each]));
  const lists = keyed().filter((each) => each.matches("ul"));
  const scrolled = new Map(lists.map((list) => [list.dataset.key, list.scrollTop]));
  swapping = true;
  parent.replaceChildren(...children);
  swapping = false;
  for (const twin of keyed()) {
    const old = before.get(twin.dataset.key);
    if (!old || old === twin || old.tagName !== twin.tagName) continue;
    if (old.matches("ul")) twin.scrollTop = scrolled.get(twin.dataset.key) ?? 0;
    if (old.matches("details[open] > summary"))
      twin.closest("details")?.toggleAttribute("open", true);
    if (touched.has(old)) carry(/** @type {Field} */ (old), /** @type {Field} */ (twin), focused);
  }
}

/** @param {Field} field */
const drawnWith = (field) =>
  field instanceof HTMLSelectElement
    ? [...field.options].find((option) => option.defaultSelected)?.value
    : field.defaultValue + field.hasAttribute("checked");

/**
 * @param {Field} old
 * @param {Field} twin
 * @param {Element | null} focused
 */
function carry(old, twin, focused) {
  const typing = old === focused && unfinished.has(old);
  if (old.type === "file" || (!typing && drawnWith(old) !== drawnWith(twin))) return;
  if (twin instanceof HTMLSelectElement) {
    if ([...twin.options].some(({ value }) => value === old.value)) twin.value = old.value;
  } else if (twin instanceof HTMLInputElement && ["checkbox", "radio"].includes(twin.type)) {
    if (twin.form) twin.checked = old.matches(":checked");
  } else if (!(old instanceof HTMLSelectElement)) {
    twin.value = old.value;
    if (old.selectionStart !== null) twin.setSelectionRange(old.selectionStart, old.selectionEnd);
  }
  touched.add(twin);
  if (!typing) return;
  // The browser sends `change` only for what was typed into this very element.
  const finish = () => unfinished.has(twin) && twin.dispatchEvent(new Event("change"));
  unfinished.add(twin);
  twin.addEventListener("blur", finish);
  twin.addEventListener("keydown", (event) => "key" in event && event.key === "Enter" && finish());
}
