// A campaign's planets, with the orders that find, take and change them.

import { check, formDialog } from "../common/dialog.js";
import { button, card, chip, field, h } from "../common/dom.js";
import { confirmed } from "../common/notices.js";
import { capital, spaced } from "../common/words.js";
import { planetCard } from "../planets/card.js";
import { globe } from "../planets/globe.js";
import { emblem, factionChoices, factionName, playing, referees } from "./factions.js";
import { amountField, choiceField, rowButton, textField } from "./fields.js";

/** @import {Campaign, Planet, Send} from "./types.js" */
/** @typedef {{types: {id: string}[], traits: {id: string, name: string}[]}} Table */

const NOTES_LENGTH = 2000;
const MOST_GU_A_TURN = 9999;

/**
 * A faction's button for an order that it pays for, unless that is left to the referee.
 * @param {Campaign} view
 * @param {"explore" | "colonize"} type
 * @param {Send} send
 * @param {Planet} [planet]
 */
function paidOrder(view, type, send, planet) {
  const cost = view.faction_orders[type];
  const own = playing(view).find(({ id }) => id === view.side);
  if (!own || cost === null || view.status === "finished") return null;
  const words = `${capital(type)}${cost ? ` for ${cost} GU` : ""}`;
  return button(words, () => send({ type, planet: planet?.id }), {
    class: planet ? "small" : "primary",
    disabled: cost > 0 && own.balance < cost,
    "aria-label": planet && `${words}: ${planet.name}`,
    "data-key": `${type} ${planet?.id}`,
  });
}

/**
 * @param {Campaign} view
 * @param {Table} table
 * @param {Send} send
 */
export function findingOrders(view, table, send) {
  if (!referees(view)) return paidOrder(view, "explore", send);
  const typeField = () =>
    choiceField("Type", "type", [
      ["", "Any (roll d100)"],
      ...table.types.map(({ id }) => [id, capital(spaced(id))]),
    ]);
  const nameField = () => textField("Name", "title", { placeholder: "Rolled if left empty" });

  function explore() {
    const finders = [["", "Nobody"], ...factionChoices(playing(view))];
    formDialog(
      "Explore",
      "Roll a planet",
      [choiceField("Found by", "faction", finders), typeField(), nameField()],
      ({ faction, type, title }) =>
        send({
          type: "explore",
          faction: faction.value || undefined,
          planet_type: type.value || undefined,
          name: title.value.trim() || undefined,
        }),
    );
  }

  function write() {
    const traits = h(
      "div",
      { class: "trait-choices", role: "group", "aria-label": "Traits" },
      table.traits.map(({ id, name }) => check(name, { value: id })),
    );
    const fields = [
      nameField(),
      typeField(),
      amountField("GU a turn", "tons", {
        max: MOST_GU_A_TURN,
        placeholder: "Rolled if left empty",
      }),
      traits,
    ];
    formDialog("Add a planet of your own", "Add", fields, ({ title, type, tons }) => {
      const planet = {
        name: title.value.trim() || undefined,
        type: type.value || undefined,
        traits: [...traits.querySelectorAll(":checked")].map(({ value }) => value),
        endowment: tons.value ? { tons_per_turn: tons.valueAsNumber } : undefined,
      };
      return send({ type: "add_planet", planet });
    });
  }

  return [button("Explore", explore), button("Add a planet", write)];
}

/**
 * @param {Campaign} view
 * @param {Planet} planet
 * @param {Send} send
 */
function handOver(view, { id, name, owner }, send) {
  const heirs = factionChoices(playing(view).filter((faction) => faction.id !== owner));
  const choice = choiceField(
    owner ? "It goes to" : "Faction",
    "to",
    owner ? [...heirs, ["", "Nobody: it is lost"]] : heirs,
  );
  const verb = owner ? "Transfer" : "Colonize";
  formDialog(`${verb} ${name}`, verb, [choice], ({ to }) =>
    send(
      owner
        ? { type: "transfer", planet: id, to: to.value || undefined }
        : { type: "colonize", planet: id, faction: to.value },
    ),
  );
}

/**
 * @param {Planet} planet
 * @param {Send} send
 */
function edit({ id, name, notes = "", stargate = false, endowment }, send) {
  const pays = endowment.tons_per_turn;
  const fields = [
    textField("Name", "title", { value: name, required: true }),
    amountField("GU a turn", "tons", { value: pays, max: MOST_GU_A_TURN, required: true }),
    field(
      "Notes, which everyone reads",
      h("textarea", { name: "notes", rows: 4, maxlength: NOTES_LENGTH }, notes),
    ),
    check("A stargate has been found here", { name: "stargate", checked: stargate }),
  ];
  /** @type {<T>(now: T, before: T) => T | undefined} Another device's change to the rest stands. */
  const changed = (now, before) => (now === before ? undefined : now);
  formDialog(`Edit ${name}`, "Save", fields, (typed) =>
    send({
      type: "edit_planet",
      planet: id,
      name: changed(typed.title.value.trim(), name),
      notes: changed(typed.notes.value, notes),
      stargate: changed(typed.stargate.checked, stargate),
      tons_per_turn: changed(typed.tons.valueAsNumber, pays),
    }),
  );
}

/**
 * @param {Planet} planet
 * @param {Send} send
 */
async function remove({ id, name }, send) {
  const question = `Remove ${name} from the campaign? What it has paid stands.`;
  if (await confirmed(question, "Remove")) await send({ type: "remove_planet", planet: id });
}

/**
 * @param {Campaign} view
 * @param {Planet} planet
 */
export const atStake = (view, { id }) =>
  view.fights.some(
    ({ planet, status, stakes }) => planet === id && status === "playing" && stakes.planet,
  );

/**
 * @param {Campaign} view
 * @param {Send} send
 * @param {(planet: Planet) => void} fightOver
 */
export function planetsCard(view, send, fightOver) {
  /** @param {Planet} planet */
  function row(planet) {
    const { id, name, owner, traits, notes } = planet;
    const staked = atStake(view, planet);
    /** @type {(words: string, act: () => unknown) => HTMLElement} */
    const order = (words, act) => rowButton(words, planet, act);
    const facts = [
      capital(spaced(planet.type)),
      `${planet.endowment.tons_per_turn} GU a turn`,
      ...traits.map((trait) => trait.name),
    ];
    return h(
      "li",
      { "aria-label": name },
      globe(planet),
      h(
        "div",
        {},
        h(
          "p",
          { class: "row" },
          h("b", {}, name),
          h(
            "span",
            { class: "owner" },
            owner ? [emblem(view, owner), factionName(view, owner)] : "Unclaimed",
          ),
          staked && chip("At stake", "warning"),
          planet.stargate && chip("Stargate", "strong"),
        ),
        notes && h("p", { class: "notes" }, notes),
        h(
          "details",
          {},
          h("summary", { "data-key": `facts ${id}` }, facts.join(" · ")),
          planetCard(planet),
        ),
      ),
      h(
        "span",
        { class: "row" },
        referees(view)
          ? [
              !staked && order(owner ? "Transfer" : "Colonize", () => handOver(view, planet, send)),
              playing(view).length > 1 && order("Fight", () => fightOver(planet)),
              order("Edit", () => edit(planet, send)),
              !staked && order("Remove", () => remove(planet, send)),
            ]
          : !owner && !staked && paidOrder(view, "colonize", send, planet),
      ),
    );
  }
  return card(
    "Planets",
    view.planets.length
      ? h("ul", { class: "holdings worlds-held" }, view.planets.map(row).reverse())
      : h(
          "p",
          { class: "faint" },
          "None has been found yet. A planet pays its owner GU at the end of each turn.",
        ),
  );
}
