// A campaign as it stands, with the orders that this seat may give.

import { store } from "../common/api.js";
import { discordPanel } from "../common/discord.js";
import { button, card, chip, fill, h } from "../common/dom.js";
import { guestTerms } from "../common/guests.js";
import { keepToken, linksCard } from "../common/links.js";
import { liveSeat } from "../common/live.js";
import { recall } from "../common/memory.js";
import { newsSheet } from "../common/news.js";
import { confirmed } from "../common/notices.js";
import { livePicture } from "../common/picture.js";
import { undoButton } from "../common/undo.js";
import { listed, roleOf } from "../common/words.js";
import { factionId, factionsCard, funds, playing, referees } from "./factions.js";
import { fightLink, fightsCard } from "./fights.js";
import { ledgerCard } from "./ledger.js";
import { findingOrders, planetsCard } from "./planets.js";
import { startFight } from "./starting.js";

/** @import {Campaign, Fight, Seat, Send} from "./types.js" */
/** @typedef {{type: string, text: string, amount?: number, fight?: Fight}} CampaignEvent */

const ENDING = "End this campaign for good? Fights that are under way are called off.";

/** @param {Campaign} view */
function standing({ status, side, role, factions, faction_orders: costs }) {
  const own = factions.find(({ id }) => id === side);
  if (status === "finished" || role === "spectator") return null;
  if (!own) return "Ending the turn pays each planet's yield to its owner.";
  if (own.retired) return "Your faction has retired. You can still follow the campaign.";
  const reserved = [
    costs.explore === null && "explores",
    costs.colonize === null && "colonizes",
    "starts fights",
    "ends the turn",
  ];
  return `You have ${funds(own.balance)} GU, and gain ${own.income} when the turn ends. The referee ${listed(reserved.filter(Boolean))}.`;
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {Seat} seat
 */
export async function showCampaign(root, signal, seat) {
  const live = liveSeat(root, signal, seat, show);
  const [heading, links] = [h("div"), h("div")];
  const turn = h("section", { class: "card turn", "aria-label": "This turn" });
  const lists = h("div", { class: "stack" });
  const picture = livePicture("The campaign's picture", () => live.read("/image.svg"), signal);
  const ledger = ledgerCard((query) => live.read("/ledger", query), signal);
  const news = newsSheet(live.log);
  const { table } = await live.read("/documents");
  /** @type {Campaign} */
  let shown;

  /** @type {Send} */
  const send = (command, version) => (news.clear(), live.send(command, version));

  const drawLinks = () =>
    fill(
      links,
      shown.role === "referee" && linksCard({ id: shown.id, sides: playing(shown) }, seat),
    );

  /**
   * Not through `send`, since only the answer has the new faction's token.
   * @param {string} name
   * @param {number} balance
   */
  async function addFaction(name, balance) {
    const faction = { id: factionId(name, shown.factions), name, balance };
    const { token } = await store(`${seat.path}/commands`, { type: "add_faction", faction }, seat);
    keepToken(shown.id, { role: "side", side: faction.id, token });
    drawLinks();
    return true;
  }

  /** @param {Campaign} view */
  function drawTurn(view) {
    const end = async () => (await confirmed(ENDING, "End it")) && send({ type: "end_campaign" });
    const endTurn = () => send({ type: "end_turn" }, view.version);
    fill(
      turn,
      h(
        "div",
        { role: "status" },
        h(
          "h2",
          {},
          view.status === "finished" ? `Ended in turn ${view.turn}` : `Turn ${view.turn}`,
        ),
        h("p", { class: "faint" }, standing(view)),
      ),
      h(
        "div",
        { class: "row" },
        referees(view) &&
          button(`End turn ${view.turn}`, endTurn, { class: "primary", "data-key": "end turn" }),
        findingOrders(view, table, send),
      ),
      referees(view) &&
        h(
          "div",
          { class: "row" },
          undoButton(view, send),
          button("End the campaign", end, { class: "small" }),
        ),
    );
  }

  /**
   * @param {Campaign} view
   * @param {CampaignEvent[]} events
   */
  function show(view, events) {
    const before = shown;
    shown = view;
    if (!before) layOut();
    document.title = `${view.name} · Gravline`;
    fill(
      heading,
      h("h1", {}, view.name),
      chip(roleOf({ ...view, sides: view.factions }), "strong"),
    );
    drawTurn(view);
    fill(
      lists,
      fightsCard(view, send),
      factionsCard(view, send, addFaction),
      planetsCard(view, send, (planet) => startFight(shown, planet, seat, signal)),
    );
    const recast = !before || events.some(({ type }) => /^faction_|^undone$/.test(type));
    if (recast) drawLinks();
    if (!before && !view.planets.length) links.className = "first-job";
    if (recast || events.some((event) => "amount" in event)) ledger.show(view);
    picture.show("The planets by owner, and each faction's GU over the turns.");
    const begun = events.find(({ type }) => type === "fight_started")?.fight;
    news.tell(events, begun && fightLink(view, begun));
  }

  function layOut() {
    const key = recall("key");
    const guest = key?.guest && key.secret === seat.credential.secret;
    fill(
      root,
      h("header", { class: "heading" }, heading, live.connection),
      h(
        "div",
        { class: "columns campaign" },
        h("div", { class: "stack" }, turn, lists, picture.element),
        h(
          "div",
          { class: "stack" },
          live.log,
          links,
          guest &&
            card("It belongs to your guest key", h("p", { class: "faint" }, guestTerms(key))),
          ledger.element,
          discordPanel(shown, seat, signal),
          live.curl.element,
        ),
      ),
      news.element,
    );
  }

  await live.start();
}
