// A map that takes a mouse, a finger or the keyboard, and scrolls where it does not fit.

import { isDouble } from "../common/clicks.js";
import { button, fill, h, s } from "../common/dom.js";
import { say } from "../common/notices.js";
import { at, Grid, same } from "./grid.js";
import { ground } from "./ground.js";
import { rulers } from "./rulers.js";
import { GOLD, INK, rimmed } from "./shapes.js";

/** @import { Cell, Hex, HexMap, Looks } from "./types.js" */

const MARGIN = 40; // room for the numbers, and for a badge on the top row
const LARGEST = { fitted: 1.5, chosen: 2.5 };
const NEAR = 0.85; // from this scale, counters have room for their values
const PAN_PIXELS = 12; // a mouse that slips less than this still clicks
const READABLE = { mouse: 0.4, finger: 0.6 }; // a hex is 52 across at scale 1
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} Handlers
 * @property {(hex: Cell, shifted: boolean, doubled: boolean, beside: Cell | null) => unknown} pick
 *   `beside` is across the hexside that is nearest the click.
 * @property {(hex: Cell | null) => unknown} point
 * @property {(hex: Cell) => string} describe
 * @property {(name: string, hex: Cell) => unknown} [key] Says whether it took the key.
 * @property {(hex: Cell) => ((to: Cell) => unknown) | false | undefined} [grab] Gives what to drag with.
 */

/**
 * @param {{map: HexMap, looks: Looks, label: string, hint: string, keys: string, layers: string[], signal: AbortSignal}} about
 * @param {Handlers} on
 */
export function createBoard({ map, looks, label, hint, keys, layers: names, signal }, on) {
  const grid = new Grid(map);
  const box = {
    x: grid.box.x - MARGIN,
    y: grid.box.y - MARGIN,
    width: grid.box.width + MARGIN + 12,
    height: grid.box.height + MARGIN + 12,
  };
  const layers = Object.fromEntries(
    ["ground", ...names, "cursor"].map((name) => [name, s("g", { "data-layer": name })]),
  );
  const numbers = rulers(grid, box);
  fill(layers.ground, ground(grid, looks));
  /** @type {SVGSVGElement} */
  const svg = s(
    "svg",
    { viewBox: Object.values(box).join(" "), "aria-hidden": true },
    Object.values(layers),
    numbers.element,
  );
  /** @type {HTMLElement} */
  const frame = h(
    "div",
    { class: "frame", tabindex: 0, role: "application", "aria-label": `${label}. ${keys}` },
    svg,
  );
  const readout = h("p", { class: "readout", "data-hint": hint });
  const help = h("p", { class: "keys", "aria-hidden": true, hidden: true }, keys);
  const toolbar = h(
    "div",
    { class: "under" },
    readout,
    h(
      "div",
      { class: "zoom" },
      button("−", () => zoom(scale / 1.35), { "aria-label": "Zoom out", "data-repeats": true }),
      button("Fit", () => zoom(fitting()), { "aria-label": "Fit the whole map" }),
      button("+", () => zoom(scale * 1.35), { "aria-label": "Zoom in", "data-repeats": true }),
    ),
  );
  const element = h("div", { class: "board" }, frame, help, toolbar);
  let scale = 0;
  /** @type {number | null} */
  let chosenScale = null;
  let cursor = grid.hexes[0];
  /** @type {Cell | null} */
  let pointed = null;
  /** @type {Cell | null} */
  let described = null;
  /** @type {{move: (to: Cell) => unknown, hex: Cell, held: boolean, moved: boolean} | null} */
  let drag = null;
  /** @type {{x: number, y: number, left: number, top: number, moved: boolean} | null} */
  let pan = null;

  function fitting() {
    const tallest = parseFloat(getComputedStyle(frame).maxHeight);
    return Math.min(frame.offsetWidth / box.width, (tallest - 1) / box.height, LARGEST.fitted);
  }

  function resize() {
    if (!frame.isConnected) return; // it has no size while its view is loading
    const readable =
      READABLE[matchMedia("(pointer: coarse), (width < 600px)").matches ? "finger" : "mouse"];
    scale = Math.min(LARGEST.chosen, Math.max(fitting(), chosenScale ?? readable));
    svg.style.width = `${Math.floor(box.width * scale)}px`;
    svg.classList.toggle("close-up", scale >= NEAR);
    followScroll();
  }

  const followScroll = () => numbers.follow(frame.scrollLeft / scale, frame.scrollTop / scale);

  /**
   * @param {number} wanted
   * @param {{x: number, y: number}} [still] The point of the screen that stays where it is.
   */
  function zoom(wanted, still) {
    const [shown, before] = [frame, svg].map((each) => each.getBoundingClientRect());
    const { x, y } = still ?? { x: shown.x + shown.width / 2, y: shown.y + shown.height / 2 };
    chosenScale = wanted;
    resize();
    const after = svg.getBoundingClientRect();
    const growth = after.width / before.width;
    frame.scrollBy(after.x + (x - before.x) * growth - x, after.y + (y - before.y) * growth - y);
  }

  /** @param {PointerEvent} event */
  function slide({ x, y, buttons, pointerId }) {
    if (!pan || buttons !== 1) return false;
    if (Math.hypot(x - pan.x, y - pan.y) > PAN_PIXELS) pan.moved = true;
    if (!pan.moved) return false;
    svg.setPointerCapture(pointerId);
    frame.scrollTo(pan.left + pan.x - x, pan.top + pan.y - y);
    return true;
  }

  /** @param {Hex} hex */
  const pixels = (hex) =>
    grid.center(hex).map((value, axis) => (value - (axis ? box.y : box.x)) * scale);

  /**
   * Scrolls to the middle of some hexes.
   * @param {Hex[]} hexes
   */
  function center(...hexes) {
    resize();
    /** @param {number} axis */
    const middle = (axis) => hexes.reduce((sum, hex) => sum + pixels(hex)[axis], 0) / hexes.length;
    const covered = MARGIN * scale; // by the numbers
    frame.scrollTo(
      middle(0) - (frame.clientWidth + covered) / 2,
      middle(1) - (frame.clientHeight + covered) / 2,
    );
  }

  /**
   * Scrolls only if the hex is out of view or at its edge.
   * @param {Hex} hex
   */
  function reveal(hex) {
    const [x, y] = pixels(hex);
    /** @type {(value: number, from: number, length: number) => boolean} */
    const inside = (value, from, length) =>
      value > from + (MARGIN + 26) * scale && value < from + length - 40 * scale;
    if (
      !inside(x, frame.scrollLeft, frame.clientWidth) ||
      !inside(y, frame.scrollTop, frame.clientHeight)
    )
      center(hex);
  }

  /** @type {(event: MouseEvent, rank?: number) => Cell | null} */
  function hexUnder({ clientX, clientY }, rank) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()?.inverse());
    return grid.hexAt(x, y, rank);
  }

  /** @param {Hex} hex */
  function moveCursor(hex) {
    cursor = grid.cells.get(at(hex)) ?? cursor; // with its terrain, which a hex from the service lacks
    fill(layers.cursor, rimmed(grid.stamped(grid.hexagon, [hex]), GOLD, 5, {}, INK));
  }

  /** @param {Cell | null} hex */
  function describe(hex) {
    described = hex;
    readout.textContent = hex ? on.describe(hex) : "";
  }

  /** @param {Cell | null} hex */
  function point(hex) {
    if (hex === pointed) return;
    pointed = hex;
    describe(hex);
    svg.classList.toggle("grabs", Boolean(hex && on.grab?.(hex)));
    on.point(hex);
  }

  /** @type {(hex: Cell, shifted: boolean, doubled: boolean, beside: Cell | null) => void} */
  function pick(hex, shifted, doubled, beside) {
    moveCursor(hex);
    on.pick(hex, shifted, doubled, beside);
    describe(hex);
  }

  svg.addEventListener("pointerdown", (event) => {
    const hex = hexUnder(event);
    const move = event.button === 0 && hex && on.grab?.(hex);
    drag = hex && move ? { move, hex, held: true, moved: false } : null;
    if (drag) svg.setPointerCapture(event.pointerId);
    const { x, y, pointerType } = event;
    const start = { x, y, left: frame.scrollLeft, top: frame.scrollTop, moved: false };
    pan = !drag && pointerType === "mouse" && scale > fitting() ? start : null;
  });
  // A finger on a counter drags it; anywhere else it scrolls.
  svg.addEventListener("touchmove", (event) => drag?.held && event.preventDefault(), {
    passive: false,
  });
  svg.addEventListener("pointermove", (event) => {
    if (slide(event)) return;
    const hex = hexUnder(event);
    if (!drag?.held) return event.pointerType === "touch" || point(hex);
    if (!hex || same(hex, drag.hex)) return;
    Object.assign(drag, { hex, moved: true });
    point(null);
    moveCursor(hex);
    drag.move(hex);
  });
  svg.addEventListener("lostpointercapture", () => drag && (drag.held = false));
  svg.addEventListener("pointerleave", () => point(null));
  svg.addEventListener("click", (event) => {
    const hex = hexUnder(event);
    if (!hex || drag?.moved || pan?.moved) return;
    pick(hex, event.shiftKey, isDouble(event), hexUnder(event, 1));
  });
  // A pinch on a touchpad comes as this too.
  frame.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom(scale * 1.01 ** -Math.max(-25, Math.min(25, event.deltaY)), event);
  });
  // Once shown, the help stays: hiding it would move a button from under a click.
  frame.addEventListener("keyup", () => (help.hidden = false));
  frame.addEventListener("blur", () => point(null));
  frame.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      moveCursor(grid.step(cursor, ...ARROWS[event.key]));
      reveal(cursor);
      point(cursor);
      say(on.describe(cursor));
    } else if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) pick(cursor, event.shiftKey, false, null);
    } else if (event.repeat || !on.key?.(event.key.toLowerCase(), cursor)) {
      return;
    }
    event.preventDefault();
  });
  frame.addEventListener("scroll", followScroll);
  addEventListener("resize", resize, { signal });
  // In the next frame, since a new scale changes the size that is being watched.
  const watcher = new ResizeObserver(() => requestAnimationFrame(resize));
  watcher.observe(element);
  signal.addEventListener("abort", () => watcher.disconnect());

  return {
    element,
    toolbar,
    grid,
    get looks() {
      return looks;
    },
    /**
     * Draws the ground again: under other looks, or from another map of the same shape.
     * @type {(looks: Looks, map?: HexMap) => void}
     */
    redraw(newLooks, newMap) {
      looks = newLooks;
      if (newMap) grid.read(newMap);
      fill(layers.ground, ground(grid, looks));
    },
    center,
    reveal,
    moveCursor,
    describeAgain: () => describe(described),
    focus: () => frame.focus({ preventScroll: true }),
    /** @type {(layer: string, ...parts: unknown[]) => unknown} */
    draw: (layer, ...parts) => fill(layers[layer], parts),
  };
}
