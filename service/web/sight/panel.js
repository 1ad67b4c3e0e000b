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

export function unitPicker(ruleset, unit, title, changed) {
  const values = h("small");
  const describe = () => {
    const { ew, attack, defense, weapon, range } = ruleset.unit_types.find(
      ({ id }) => id === unit.type,
    );
    values.textContent = `EW ${ew} · attack ${attack} · defense ${defense} · ${weapon}, range ${range}`;
  };
  const onchange = ({ target }) => {
    unit.type = target.value;
    describe();
    changed();
  };
  const classes = [...groupBy(ruleset.unit_types, (type) => type.class)];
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
            types.map(({ id, ew }) => [id, `${id.toUpperCase()} (EW ${ew})`]),
            unit.type,
          ),
        ),
      ),
    ),
    values,
  );
}

export function verdict({ can_fire: canFire, detection, odds }, ruleset, type, to) {
  const { detected, total: sum, ew, distance, blocked_at: block } = detection;
  const { range } = ruleset.unit_types.find(({ id }) => id === type);
  const headline = canFire ? `${percent(odds.hit)} to hit` : detected ? "Out of range" : "Hidden";
  const hill = detection.line.find(({ blocks }) => blocks);
  const hidden = hill
    ? `Blocked by the ground at ${at(hill.hex)}.`
    : block && `Terrain ${sum} is more than EW ${ew}. Sight ends at ${at(block)}.`;
  const detail = !detected
    ? hidden
    : canFire
      ? `Detected ${hexes(distance)} away: terrain ${sum} is within EW ${ew}.`
      : `Detected, but terrain ${sum} is more than the weapon's range of ${range}.`;
  return [
    h("strong", { class: canFire ? "" : "blocked" }, headline),
    " ",
    h("span", {}, h("b", {}, `At ${at(to)}. `), detail),
  ];
}

export function workings(answer, ruleset) {
  if (!answer.can_fire) {
    return h(
      "p",
      { class: "faint" },
      `No shot. Try another hex, a unit with ${answer.detection.detected ? "a longer range" : "more EW"}, or another world.`,
    );
  }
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
  const words = ruleset.effects.find(({ id }) => id === effect).text;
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
