// The two units, and the arithmetic of a shot between them.

import { counter } from "../board/counters.js";
import { at, same } from "../board/grid.js";
import { icon } from "../board/shapes.js";
import { badge } from "../board/sight.js";
import { fill, h, options } from "../common/dom.js";
import { groupBy } from "../common/lists.js";
import { arithmetic, effects } from "../common/odds.js";
import { capital, hexes, percent, spaced } from "../common/words.js";
import { report } from "../play/report.js";
import { counterValues, typeName } from "../workshop/unit-types.js";

const typeOf = (ruleset, id) => ruleset.unit_types.find((type) => type.id === id);
const classOf = (ruleset, type) => type.class ?? ruleset.classes[0].id;

/** Other tables are explained in the service's own words. */
const hitsOnTwoDice = ({ firing_table: { by = "difference", dice, columns } }) =>
  by === "difference" && dice === "2d6" && columns.every(({ results }) => !results?.length);

export function asPiece(ruleset, unit) {
  const type = typeOf(ruleset, unit.type);
  return { ...unit, class: classOf(ruleset, type), values: counterValues(type) };
}

export function unitPicker(ruleset, unit, title, changed) {
  const values = h("small");
  const describe = () => {
    const { ew = 0, attack, defense, weapon, range } = typeOf(ruleset, unit.type);
    const arms = [weapon, `range ${range ?? "unlimited"}`].filter(Boolean).join(", ");
    values.textContent = `EW ${ew} · attack ${attack} · defense ${defense} · ${arms}`;
  };
  const onchange = ({ target }) => {
    unit.type = target.value;
    describe();
    changed();
  };
  const classes = [...groupBy(ruleset.unit_types, (type) => classOf(ruleset, type))];
  describe();
  return h(
    "div",
    { class: "unit-picker" },
    icon(counter(unit)),
    h("b", {}, title),
    h(
      "select",
      { "aria-label": `${title}'s type`, onchange },
      classes.map(([name, types]) =>
        h(
          "optgroup",
          { label: capital(spaced(name)) },
          options(
            types.map((type) => [type.id, `${typeName(type)} (EW ${type.ew ?? 0})`]),
            unit.type,
          ),
        ),
      ),
    ),
    values,
  );
}

export function verdict({ can_fire: canFire, reason, detection, odds }, ruleset, type, to) {
  const { detected, total: sum, ew, distance, blocked_at: block } = detection;
  const { range } = typeOf(ruleset, type);
  const barred = { not_detected: "Hidden", out_of_range: "Out of range" }[reason] ?? "Too weak";
  const headline = canFire ? `${percent(odds.hit)} to hit` : barred;
  const reach = ruleset.range_in === "terrain" ? `terrain ${sum}` : hexes(distance);
  const hill = detection.line.find(({ blocks }) => blocks);
  const hidden = hill
    ? `Blocked by the ground at ${at(hill.hex)}.`
    : block && `Terrain ${sum} is more than EW ${ew}. Sight ends at ${at(block)}.`;
  const detail = !detected
    ? hidden
    : reason !== "out_of_range"
      ? `Detected ${hexes(distance)} away: terrain ${sum} is within EW ${ew}.`
      : `Detected, but ${reach} is more than the weapon's range of ${range}.`;
  return [
    h("strong", { class: canFire ? "" : "blocked" }, headline),
    " ",
    h("span", {}, h("b", {}, `At ${at(to)}. `), detail),
  ];
}

export function workings(answer, ruleset) {
  if (!answer.can_fire) {
    const lacks = { not_detected: "more EW", out_of_range: "a longer range" }[answer.reason];
    const advice = answer.detection.line.some(({ blocks }) => blocks)
      ? "No EW sees through the ground. Try a higher hex."
      : `Try another hex, a unit with ${lacks ?? "more attack"}, or another world.`;
    return h("p", { class: "faint" }, `No shot. ${advice}`);
  }
  if (!hitsOnTwoDice(ruleset))
    return answer.text
      .split("\n")
      .slice(1)
      .map((line) => h("p", { class: "faint" }, line));
  const rolls = Array.from({ length: 11 }, (_, n) => n + 2);
  return [
    arithmetic(answer),
    h(
      "div",
      { class: "rolls", role: "img", "aria-label": `Two dice hit on ${answer.hits_on.join(", ")}` },
      rolls.map((roll) => h("span", { class: answer.hits_on.includes(roll) && "hits" }, roll)),
    ),
    h(
      "p",
      { class: "faint" },
      `Two dice hit on the dark numbers: ${effects(answer.odds, ruleset)}.`,
    ),
  ];
}

export function outcome({ dice, roll, hit, effect, text }, ruleset) {
  const words = ruleset.effects.find(({ id }) => id === effect)?.text;
  if (!hitsOnTwoDice(ruleset) || (hit && !words))
    return report({ dice, roll: roll ?? Infinity, text });
  const effectRoll = text.match(/Effect roll.*/) ?? "";
  return report({ dice, roll, text: `${roll}: ${hit ? `hit, ${words}` : "miss"}\n${effectRoll}` });
}

/** The line as runs of one terrain, each with the total so far. */
export function showRunningTotal(list, detection) {
  const { line, ew, blocked_at: block } = detection;
  const runs = [];
  for (const step of line) {
    const last = runs.at(-1);
    const stops = same(step.hex, block);
    if (last?.blocks) break;
    const plain = !stops && !step.blocks && !step.edge?.value && !last?.stops;
    if (plain && last?.name === step.name && last.value === step.value)
      Object.assign(last, { count: last.count + 1, total: step.total });
    else runs.push({ ...step, count: 1, stops });
  }
  fill(
    list,
    runs.map((run) =>
      h(
        "li",
        { class: run.total > ew && !run.stops && "beyond" },
        icon(badge(detection, run)),
        h(
          "span",
          {},
          run.blocks ? `the ground at ${at(run.hex)}` : run.name,
          h(
            "small",
            {},
            run.edge?.value > 0 && `${run.edge.name} at +${run.edge.value}, then `,
            run.blocks ? `level ${run.level}` : `${hexes(run.count)} at +${run.value}`,
            run.stops && ": blocked",
          ),
        ),
        !run.blocks && h("span", { class: "unseen" }, `, total ${run.total}`),
      ),
    ),
  );
}
