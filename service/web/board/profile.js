// A sight line from the side: the ground, what stands on it, and the line between the eyes.

import { s } from "../common/dom.js";
import { at, same } from "./grid.js";
import { patterned } from "./ground.js";
import { BARE } from "./looks.js";
import { FAINT, INK, path, placed, rimmed, shapes, STOP, symbol } from "./shapes.js";
import { badge, grows } from "./sight.js";

/** @import { Grid } from "./grid.js" */
/** @import { Chart, Detection, Hex, Looks, Step } from "./types.js" */

const [WIDTH, LEFT, EM] = [360, 22, 11];
const USUAL_HEIGHT = 2; // of a chart's row

/**
 * An svg that takes its parent's width, or nothing for a line to the firer's own hex.
 * @param {{grid: Grid, looks: Looks}} board
 * @param {Chart} chart
 * @param {Hex & {height?: number}} firer
 * @param {Detection} detection
 */
export function sideView({ grid, looks }, chart, firer, detection) {
  const { line, blocked_at: block } = detection;
  if (!line.length) return null;
  const hexes = [firer, ...line.map(({ hex }) => hex)];
  const cells = hexes.map((hex) => grid.cells.get(at(hex)));
  const distances = hexes.map((hex) => grid.distance(firer, hex));
  const last = distances[line.length];
  // Each hex's middle and width. Those at one distance share its room.
  const spans = distances.map((distance, n) => {
    const first = distances.indexOf(distance);
    const wide = 1 / (distances.lastIndexOf(distance) - first + 1);
    return [distance - 0.5 + (n - first + 0.5) * wide, wide];
  });
  const levels = cells.map((cell) => cell?.level ?? 0);
  const heights = [levels[0] + (firer.height ?? 1), ...line.map((step) => step.line_height)];
  const things = line.flatMap((step, n) =>
    standing(chart, step, cells[n + 1]?.keys ?? [], spans[n + 1], levels[n]),
  );
  const tops = things.map(({ head }) => head).filter(Number.isFinite);
  const [low, high] = [Math.min(...levels) - 0.5, Math.max(...levels, ...heights, ...tops) + 0.7];
  const [across, tall] = [(WIDTH - LEFT) / (last + 1), Math.min(11 * EM, 2 * EM * (high - low))];
  const x = (/** @type {number} */ place) => LEFT + (place + 0.5) * across;
  const y = (/** @type {number} */ height) => (tall * Math.max(0, high - height)) / (high - low);
  /** @type {(place: number, wide: number, foot: number, head: number) => string} */
  const column = (place, wide, foot, head) =>
    `M${x(place - wide / 2)} ${y(foot)}V${y(head)}H${x(place + wide / 2)}V${y(foot)}z`;
  /** @type {(x: number, y: number, anchor: string, words: unknown) => SVGElement} */
  const label = (x, y, anchor, words) =>
    s("text", { x, y, fill: FAINT, "font-size": EM, "text-anchor": anchor }, `${words}`);

  const terrain = things.map(({ place, wide, foot, head, key, counted }) => {
    const [look, murk] = [looks.get(key) ?? BARE, head === Infinity];
    const size = Math.min((wide * across) / 36, (y(foot) - y(head)) / 30, 0.7);
    const fits = look.form === "ground" && look.pattern && !murk && size > 0.3;
    const opacity = murk ? 0.3 : counted ? 1 : 0.45;
    return [
      path(column(place, wide, foot, head), look.color, murk ? null : INK, 0.8, { opacity }),
      fits && placed([x(place), y((foot + head) / 2)], size, patterned(`M0-7${look.pattern}`)),
    ];
  });
  const ground = cells.map((cell, n) => {
    if (!cell) return null;
    const [place, wide] = spans[n];
    const top = cell.keys.map((key) => looks.get(key)).find((look) => look?.form === "ground");
    const earth = shapes.colors[line[n - 1]?.blocks ? "contour" : "earth"];
    return [
      path(column(place, wide, low, cell.level), earth, earth, 0.6),
      path(column(place, wide, cell.level - 0.16, cell.level), (top ?? BARE).color, INK, 0.5),
    ];
  });

  const scales = [];
  const apart = Math.ceil((1.3 * EM * (high - low)) / tall);
  for (let level = Math.ceil(low / apart) * apart; level < high; level += apart) {
    scales.push(path(`M${LEFT} ${y(level)}H${WIDTH}`, "none", shapes.colors.hexside, 0.6));
    scales.push(label(LEFT - 4, y(level) + EM / 3, "end", level));
  }
  // As many hexes are named as there is room for: first those that decide the line.
  const hill = line.find(({ blocks }) => blocks);
  const adding = line.filter(({ value }) => value).map(({ hex }) => hex);
  /** @type {number[]} */
  const taken = [];
  for (const hex of [hill?.hex, block, firer, hexes.at(-1), ...adding, ...hexes]) {
    if (!hex) continue;
    const [place] = spans[hexes.findIndex((each) => same(each, hex))];
    const middle = Math.min(x(place), WIDTH - 1.5 * EM);
    if (taken.some((other) => Math.abs(other - middle) < 3.2 * EM)) continue;
    taken.push(middle);
    scales.push(label(middle, tall + 1.3 * EM, "middle", at(hex)));
  }

  const points = heights.map((height, n) => [x(distances[n]), y(height)]);
  const stop = line.findIndex(({ hex }) => same(hex, block)) + 1 || points.length;
  let shown = -Infinity;
  const badges = line.map((step, n) => {
    const place = n + 1;
    if (place > stop || (place < stop && (!grows(step) || points[place][0] - shown < 16)))
      return null;
    shown = points[place][0];
    return placed(points[place], 0.4, badge(detection, step));
  });
  const verdict = hill
    ? `blocked by the ground at ${at(hill.hex)}`
    : block
      ? `blocked at ${at(block)}`
      : "detected";
  return s(
    "svg",
    {
      class: "side-view",
      viewBox: `0 0 ${WIDTH} ${tall + 1.7 * EM}`,
      role: "img",
      "aria-label": `The line from the side: ${verdict}`,
    },
    path(`M${LEFT} 0H${WIDTH}V${tall}H${LEFT}z`, shapes.colors.sky),
    scales,
    terrain,
    ground,
    stop < line.length &&
      path(`M${points.slice(stop)}`, "none", STOP, 2.5, { "stroke-dasharray": "0.1 5" }),
    rimmed(`M${points.slice(0, stop + 1)}`, INK, 1.8, {}, "#ffffff80"),
    [0, line.length].map((end) => path(`M${points[end]}V${y(levels[end])}`, "none", INK, 1.6)),
    placed(points[0], 0.36, symbol("viewer")),
    placed(points[line.length], 0.36, symbol("target")),
    badges,
  );
}

/**
 * Each row that hides, in a hex and on the side before it, tallest first.
 * @param {Chart} chart
 * @param {Step} step
 * @param {string[]} keys The hex's.
 * @param {number[]} span Its middle and width along the line.
 * @param {number} before The level of the hex before.
 */
function standing(chart, { level, value, blocks, edge }, keys, [place, room], before) {
  const inHex = { keys, place, wide: 0.8 * room, foot: level, counted: value && !blocks };
  const side = { place: place - room / 2, wide: 0.16, foot: Math.max(level, before) };
  const onSide = { ...side, keys: edge?.terrain ?? [], counted: edge?.value };
  return [inHex, onSide].flatMap((where) =>
    where.keys
      .flatMap((key) => {
        const row = chart.terrain.find((each) => each.keys.includes(key));
        const height = row?.murk ? Infinity : (row?.height ?? USUAL_HEIGHT);
        return row?.detect ? { ...where, key, head: where.foot + height } : [];
      })
      .sort((one, other) => other.head - one.head),
  );
}
