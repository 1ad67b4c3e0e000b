// Sends a game's, battle's or campaign's news to a Discord channel.

import { answering } from "./answers.js";
import { get, post, remove, store } from "./api.js";
import { inTurn } from "./clicks.js";
import { button, chip, field, fill, form, h, options } from "./dom.js";
import { clearProblem, confirmed } from "./notices.js";
import { named, sideName } from "./words.js";

/**
 * @typedef {object} Webhook
 * @property {string} id
 * @property {string} host
 * @property {string} format
 * @property {string} role
 * @property {string | null} side
 * @property {string} status
 * @property {string | null} reason
 * @property {string | null} failing_since
 * @property {boolean} testing
 * @property {{outcome: string, text: string, test: boolean} | null} last_attempt
 */
/** @typedef {{guest: boolean, role: string, name: string}} Me */
/** @typedef {{me: Me, own: Webhook[], all: Webhook[]}} Channels Only `own` can be changed. */

const LOOK_AGAIN_S = { testing: 1, otherwise: 5 };

/** @param {Me} me */
const notForGuests = ({ role, name }) => [
  h(
    "p",
    {},
    "This was started with a guest key. Anyone can get one, so guests may not make the service post to other sites.",
  ),
  role === "key"
    ? h(
        "p",
        {},
        "Ask whoever runs this service to make your key permanent, with ",
        h("code", {}, `gravline keys keep ${name}`),
        ". Nothing is lost, and links still work.",
      )
    : h(
        "p",
        {},
        "Whoever started it can ask this service's host to make that key permanent, with ",
        h("code", {}, "gravline keys keep"),
        ".",
      ),
];

/** @param {Webhook} hook */
function health({ testing, reason, failing_since: since, last_attempt: last }) {
  if (testing) return "Sending a test message…";
  if (reason) return reason;
  const failure = last?.outcome === "delivered" ? "" : last?.text;
  if (since)
    return `News has not been getting through since ${new Date(since).toLocaleString()}. ${failure ?? ""}`;
  if (!last || failure) return failure;
  return last.test ? "The test message arrived." : "The last message arrived.";
}

/**
 * A fold, which asks the service nothing until it is opened. Spectators get none.
 * @param {{id: string, role: string, side: string | null, sides?: {id: string}[]}} view
 * @param {{path: string, credential: object}} seat
 * @param {AbortSignal} signal
 */
export function discordPanel(view, { path, credential }, signal) {
  if (view.role === "spectator") return null;
  const kind = path.slice(0, path.indexOf("s/"));
  const fogged = kind === "game";
  const call = { credential, signal };
  const [channels, offer] = [h("ul", { class: "channels" }), h("div", { class: "stack" })];
  const elsewhere = h("small");
  const url = h("input", {
    type: "url",
    required: true,
    autocomplete: "off",
    placeholder: "https://discord.com/api/webhooks/…",
  });
  const sides = view.side ? [] : (view.sides ?? []);
  const audience = h(
    "select",
    {},
    options([
      ["", "What spectators see"],
      ...sides.map((side) => [side.id, `What ${named(side)} sees`]),
    ]),
  );
  const asking = form(
    { class: "stack" },
    () => connect(url.value, view.side ?? audience.value),
    h(
      "p",
      { class: "faint" },
      "In the channel's settings, choose Integrations, then Webhooks. Make one, and paste its URL here.",
    ),
    field("Webhook URL", url),
    fogged &&
      (view.side
        ? h(
            "p",
            {},
            `The channel will see all that ${sideName(view, view.side)} sees, so choose a private one.`,
          )
        : field("The channel is told", audience)),
    h("button", {}, "Send news there"),
  );

  /** @type {(all?: boolean) => Promise<Webhook[]>} */
  const list = async (all) =>
    (await get("webhooks", { ...call, query: { [kind]: view.id, all, limit: 200 } })).items;

  /** @returns {Promise<Channels>} */
  async function load() {
    const [me, own] = await Promise.all([get("me", call), list()]);
    return { me, own, all: me.role === "referee" ? await list(true) : own };
  }

  const listing = answering({ load, show, clear: () => fill(channels), signal });
  let nextLook = 0;
  const look = () => (clearTimeout(nextLook), (nextLook = 0), listing.ask(null));

  /** The list stays meanwhile, so that it does not flicker on a slow connection. */
  async function lookAgain() {
    const mine = nextLook;
    const answer = element.open && (await load().catch(() => null));
    if (mine !== nextLook || !element.open) return;
    if (answer) show(answer);
    else look();
  }

  const element = h(
    "details",
    { class: "card discord", ontoggle: () => (element.open ? look() : listing.drop()) },
    h("summary", {}, "Send to a Discord channel"),
    h("div", { class: "stack" }, channels, elsewhere, listing.notice, offer),
  );

  const connect = inTurn(element, async (/** @type {string} */ to, /** @type {string} */ side) => {
    clearProblem();
    const body = { url: to, format: "discord", [kind]: view.id, side: side || undefined };
    const { id } = await store("webhooks", body, call);
    if (url.value === to) url.value = "";
    await post(`webhooks/${id}/test`, {}, call).finally(look);
  });

  const manage = inTurn(element, async (/** @type {string} */ id, /** @type {string} */ verb) => {
    clearProblem();
    const done =
      verb === "stop" ? remove(`webhooks/${id}`, call) : post(`webhooks/${id}/${verb}`, {}, call);
    await done.finally(look);
  });

  /** @type {(hook: Webhook, own: boolean) => HTMLElement} */
  function row(hook, own) {
    const { id, host, role, side, status } = hook;
    /** @type {(words: string, act: () => unknown) => HTMLElement} */
    const small = (words, act) =>
      button(words, act, { class: "small", "data-key": `${words} ${id}` });
    const stop = async () =>
      (await confirmed("Stop sending news to this channel?", "Stop")) && manage(id, "stop");
    return h(
      "li",
      { class: "row" },
      h(
        "div",
        {},
        h("b", {}, host),
        " ",
        status !== "active" && chip(status, "warning"),
        fogged && h("small", {}, `Told what ${side ? sideName(view, side) : `a ${role}`} sees.`),
        h("small", { role: "status" }, health(hook)),
        !own && h("small", {}, "Added with the host's key or another link, which can stop it."),
      ),
      own && [
        status === "active"
          ? small("Test", () => manage(id, "test"))
          : small("Resume", () => manage(id, "resume")),
        small("Stop", stop),
      ],
    );
  }

  /** @param {Channels} channels */
  function show({ me, own, all }) {
    const ours = all.filter(({ format }) => format === "discord");
    const unlisted =
      "Channels that were added with the host's key or another link are not listed here.";
    const ids = own.map(({ id }) => id);
    const rows = ours.map((hook) => row(hook, ids.includes(hook.id)));
    fill(channels, rows);
    fill(elsewhere, !["key", "referee"].includes(me.role) && unlisted);
    if (me.guest || !asking.isConnected) fill(offer, me.guest ? notForGuests(me) : asking);
    const seconds = LOOK_AGAIN_S[ours.some(({ testing }) => testing) ? "testing" : "otherwise"];
    clearTimeout(nextLook);
    if (ours.length) nextLook = setTimeout(lookAgain, seconds * 1000);
  }

  return element;
}
