// Shows the view that the address's fragment names. A fragment never reaches a server's log.

import { showCampaign } from "./campaigns/campaign.js";
import { backToCampaign } from "./campaigns/fights.js";
import { showCampaigns } from "./campaigns/lobby.js";
import { backOff, get } from "./common/api.js";
import { pressOnce } from "./common/clicks.js";
import { fill, h } from "./common/dom.js";
import { checkGuest, keyBox, storedKey } from "./common/keys.js";
import { inAddress, recall, remember } from "./common/memory.js";
import { clearProblem, explained, report } from "./common/notices.js";
import { capital } from "./common/words.js";
import { showBattle } from "./planets/battle.js";
import { showPlanets } from "./planets/view.js";
import { showGame } from "./play/game.js";
import { showInbox } from "./play/inbox.js";
import { showLobby } from "./play/lobby.js";
import { showSeats } from "./play/seats.js";
import { showSight } from "./sight/view.js";
import { showWorkshop } from "./workshop/view.js";

const NO_KEY = "This address opens only with the key that it belongs to, and this tab has none.";
const WHICH_KEY = "A player needs no key: ask the host for your own link.";
const main = document.querySelector("main");
let leaving = new AbortController();
let wayBack = null; // the tabs lead away from a game, and a player has no key to find it with

const opensWithKey = (asked) =>
  !asked.has("token") && ["game", "battle", "campaign"].some((name) => asked.has(name));

/** The tab to mark, a function that fills an element until its signal aborts, and a seat's kind. */
async function destination(asked) {
  const side = asked.get("side");
  if (asked.has("token")) return linked(asked.get("token"), side);
  const credential = storedKey();
  if (!credential && opensWithKey(asked)) throw new Error(NO_KEY);
  // A host may be playing, so the referee's view opens only where the address asks for it.
  if (asked.has("game") && !side && !asked.has("role") && !asked.has("campaign")) {
    const path = `games/${encodeURIComponent(asked.get("game"))}`;
    return ["play", (root, signal) => showSeats(root, signal, { path, credential })];
  }
  if (asked.has("game")) return seat({ game: asked.get("game") }, credential, side);
  if (asked.has("battle")) return seat({ battle: asked.get("battle") }, credential);
  if (asked.has("planets")) return ["planets", showPlanets];
  if (asked.has("play")) return ["play", showLobby];
  if (asked.has("campaign")) return campaignSeat(asked.get("campaign"), credential);
  if (asked.has("campaigns")) return ["campaigns", showCampaigns];
  if (asked.has("workshop")) return ["workshop", showWorkshop];
  return ["sight", showSight];
}

async function linked(token, side) {
  if (!/^[!-~]+$/.test(token)) throw new Error("This link is damaged. Ask for it again.");
  const credential = { secret: token, variable: "TOKEN" };
  const me = await get("me", { credential });
  if (me.game || me.battle) return seat(me, credential, side);
  if (me.campaign) {
    const { game, battle } = Object.fromEntries(inAddress());
    return game || battle
      ? seat({ game, battle }, credential, side)
      : campaignSeat(me.campaign, credential);
  }
  if (me.player) {
    const { game, battle, campaign } = Object.fromEntries(inAddress());
    remember("player", token);
    if (game || battle) return seat({ game, battle }, credential);
    if (campaign) return campaignSeat(campaign, credential);
    return ["play", (root, signal) => showInbox(root, signal, credential, me.player)];
  }
  if (me.role === "key") {
    history.replaceState(null, "", "#play");
    throw new Error("That is an API key, which does not belong in a link. Enter it under Play.");
  }
  throw new Error("This link's token belongs to no game, battle or campaign.");
}

/** Where players are seated, a key must say that it looks as the referee. */
const lookingAs = (credential, side) =>
  side ? { side } : credential.variable === "KEY" ? { role: "referee" } : {};

function seat({ game, battle }, credential, side) {
  const path = `${game ? "games" : "battles"}/${encodeURIComponent(game ?? battle)}`;
  const [tab, show] = game ? ["play", showGame] : ["planets", showBattle];
  return [
    tab,
    (root, signal) =>
      show(root, signal, { path, credential, side, query: lookingAs(credential, side) }),
    game ? "game" : "battle",
  ];
}

function campaignSeat(id, credential) {
  const seat = {
    path: `campaigns/${encodeURIComponent(id)}`,
    credential,
    query: lookingAs(credential),
  };
  return ["campaigns", (root, signal) => showCampaign(root, signal, seat), "campaign"];
}

async function route(failures = 0) {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const root = h("div", {}, h("p", { class: "loading" }, "Loading…"));
  document.title = "Gravline";
  clearProblem();
  main.replaceChildren(root);
  try {
    const { hash } = location;
    const [tab, show, kind] = await destination(new URLSearchParams(hash.slice(1)));
    if (signal.aborted) return;
    if (wayBack && !kind) main.prepend(wayBack);
    if (kind && kind !== "campaign") main.prepend(backToCampaign());
    const token = inAddress().get("token");
    if (kind && token && token === recall("player") && !main.querySelector(".way-back"))
      main.prepend(h("a", { class: "way-back", href: `#token=${token}` }, "Your games"));
    for (const link of document.querySelectorAll(".masthead nav a")) {
      link.ariaCurrent = link.hash === `#${tab}` ? "page" : null;
    }
    if (tab !== "sight") document.title = `${capital(tab)} · Gravline`;
    await show(root, signal);
    if (kind) wayBack = h("a", { class: "way-back", href: hash }, `Back to your ${kind}`);
  } catch (error) {
    if (signal.aborted) return;
    fill(
      root,
      h(
        "section",
        { class: "card dead-end", role: "alert" },
        h("h1", {}, "This cannot be opened"),
        explained(error),
        opensWithKey(inAddress()) && !error.passing
          ? keyBox(WHICH_KEY, () => route(), { forGuests: false }).element
          : h("button", { onclick: () => route() }, "Try again"),
      ),
    );
    if (error.passing) backOff(error, failures).then(() => signal.aborted || route(failures + 1));
  }
}

addEventListener("hashchange", () => {
  // A question belongs to the view that asked it.
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  route();
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
});
addEventListener("unhandledrejection", (event) => {
  // A refusal from any handler ends up here. Anything else is a fault, and also goes to the console.
  if (["Problem", "AbortError"].includes(event.reason?.name)) event.preventDefault();
  report(event.reason);
});
pressOnce();
checkGuest().catch((error) => (route(), report(error)));
route();
