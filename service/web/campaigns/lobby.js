// Starting a campaign, and the list of those that the key owns.

import { store } from "../common/api.js";
import { inTurn } from "../common/clicks.js";
import { curlBox } from "../common/curl.js";
import { button, card, fill, form, h } from "../common/dom.js";
import { keyBox } from "../common/keys.js";
import { keepLinks } from "../common/links.js";
import { listOwned } from "../common/owned.js";
import { recall, remember } from "../common/memory.js";
import { clearProblem } from "../common/notices.js";
import { factionId } from "./factions.js";
import { amountField, textField } from "./fields.js";

/** @typedef {{name: string, factions: string[], balance: string, explore: string, colonize: string}} Draft */

const WHY =
  "Have a link to a campaign? Just open it: players need no key. Starting one takes an API key, since it is saved.";
const MOST_FACTIONS = 32;

/** @param {Draft} draft */
function setupOf({ name, factions: names, balance, explore, colonize }) {
  /** @type {{id: string, name: string, balance: number}[]} */
  const factions = [];
  for (const each of names)
    factions.push({ id: factionId(each, factions), name: each.trim(), balance: Number(balance) });
  const cost = (/** @type {string} */ typed) => (typed === "" ? undefined : Number(typed));
  return {
    name: name.trim(),
    factions,
    faction_orders: { explore: cost(explore), colonize: cost(colonize) },
    meta: { title: name.trim() },
  };
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function showCampaigns(root, signal) {
  /** @type {Draft} */
  const draft = recall("campaign") ?? {
    name: "The Rim",
    factions: ["Red", "Blue"],
    balance: "10",
    explore: "1",
    colonize: "2",
  };
  const [owned, factions] = [h("div"), h("ul", { class: "stack new-factions" })];
  const curl = curlBox();
  const key = keyBox(WHY, () => listOwned(owned, "campaign"));
  const more = button("Add a faction", add, { class: "small" });

  function keep() {
    remember("campaign", draft, { lasting: true });
    const credential = { variable: "KEY" };
    curl.show("Start this campaign", { path: "campaigns", body: setupOf(draft), credential });
  }

  /**
   * The attributes of a field that edits `holder[name]`.
   * @param {any} holder
   * @param {string | number} name
   */
  const bound = (holder, name) => ({
    value: holder[name],
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => (
      (holder[name] = target.value),
      keep()
    ),
  });

  function drawFactions() {
    const drop = (/** @type {number} */ n) => (draft.factions.splice(n, 1), drawFactions());
    keep();
    more.hidden = draft.factions.length >= MOST_FACTIONS;
    fill(
      factions,
      draft.factions.map((_, n) =>
        h(
          "li",
          { class: "row" },
          textField(`Faction ${n + 1}`, "faction", { required: true, ...bound(draft.factions, n) }),
          draft.factions.length > 1 &&
            button("Remove", () => drop(n), { "aria-label": `Remove faction ${n + 1}` }),
        ),
      ),
    );
  }

  function add() {
    draft.factions.push("");
    drawFactions();
    factions.lastChild.querySelector("input").focus();
  }

  const start = inTurn(root, async () => {
    clearProblem();
    const credential = await key.credential();
    if (!credential) return;
    const campaign = await store("campaigns", setupOf(draft), { credential });
    keepLinks(campaign);
    remember("campaign", null);
    if (!signal.aborted) location.hash = `campaign=${campaign.id}`;
  });

  const setup = form(
    { class: "stack" },
    () => start(),
    textField("Name", "title", { required: true, ...bound(draft, "name") }),
    factions,
    more,
    h(
      "div",
      { class: "row costs" },
      amountField("Starting GU", "balance", { required: true, ...bound(draft, "balance") }),
      amountField("To explore", "explore", bound(draft, "explore")),
      amountField("To colonize", "colonize", bound(draft, "colonize")),
    ),
    h(
      "small",
      {},
      "GU is the campaign's one resource. Leave a cost empty to keep that order for the referee.",
    ),
    h("button", { class: "primary" }, "Start the campaign"),
  );
  drawFactions();
  fill(
    root,
    h(
      "header",
      { class: "intro" },
      h("h1", {}, "Run a campaign"),
      h(
        "p",
        {},
        "Factions explore, colonize and fight over planets, each from its own link. You referee, and Gravline keeps the books.",
      ),
    ),
    h(
      "div",
      { class: "founding" },
      card("A new campaign", setup),
      h("div", { class: "stack" }, owned, card("Your key", key.element), curl.element),
    ),
  );
  listOwned(owned, "campaign");
}
