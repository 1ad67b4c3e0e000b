// The API key. It stays in this browser, and goes out only in a header.

import { get, oneAtATime, Problem } from "./api.js";
import { button, card, field, fill, form, h } from "./dom.js";
import { guestTerms, newGuest } from "./guests.js";
import { recall, remember } from "./memory.js";
import { clearProblem, confirmed } from "./notices.js";

/** @typedef {{secret: string, name: string, guest?: boolean, lasting?: boolean}} Key */

const credentialOf = (/** @type {string} */ secret) => ({ secret, variable: "KEY" });
const refusal = (/** @type {string} */ detail) =>
  new Problem({ status: 403, code: "forbidden", detail });
const FORGET_GUEST = "Forget the guest key? All that it holds is lost to you. Links still work.";
let guestsRefused = false;

export const storedKey = () => recall("key") && credentialOf(recall("key").secret);

/**
 * A guest has no other copy of the key, so it always outlasts the tab.
 * @param {Key | null} key
 */
const keepKey = (key) => remember("key", key, { lasting: key?.guest || key?.lasting });

/**
 * Keeps something secret for just as long as the key.
 * @type {(name: string, value: unknown) => unknown}
 */
export const keepWithKey = (name, value) =>
  remember(name, value, { lasting: recall("key")?.guest || recall("key")?.lasting });

/** The stored key, or else a new guest's. Null if this host has no guests. */
export const ownKey = oneAtATime(async () => {
  if (storedKey() || guestsRefused) return storedKey();
  const guest = await newGuest();
  guestsRefused = !guest;
  if (guest && !storedKey()) keepKey(guest);
  return storedKey();
});

/**
 * For a screen that a guest may reach without having seen the key's box.
 * @param {{secret: string}} credential
 */
export const guestNote = ({ secret }) =>
  recall("key")?.guest &&
  recall("key").secret === secret &&
  card("Saved under a guest key", h("p", { class: "faint" }, guestTerms(recall("key"))));

/** Forgets a guest key that has been deleted, and notices one that has been made permanent. */
export async function checkGuest() {
  const key = recall("key");
  if (!key?.guest) return;
  try {
    const me = await get("me", { credential: storedKey() });
    keepKey({ ...key, name: me.name, guest: me.guest, lasting: true });
  } catch (/** @type {any} */ error) {
    if (error.status !== 401) return;
    for (const name of ["key", "links"]) remember(name, null);
    throw refusal("Your guest key has been deleted, with all that it held. You can start afresh.");
  }
}

/**
 * Shows which key is in use, or offers to take one. `credential()` gives the key that is typed or
 * stored, or else gets a guest's. On a host without guests it says `why` a key is needed, points
 * at the field and gives null.
 * @param {string} why
 * @param {() => unknown} changed
 */
export function keyBox(why, changed, { forGuests = true } = {}) {
  const element = h("div", { class: "key-box" });
  /** @type {string | undefined} */
  let shown;

  /** @param {Key | null} key */
  function keep(key) {
    keepKey(key);
    if (!key) remember("links", null);
    clearProblem();
    draw();
    changed();
  }

  /** @param {string} secret */
  async function check(secret) {
    if (!/^[!-~]+$/.test(secret)) throw refusal("A key has no spaces or accents. Paste it again.");
    const lasting = element.querySelector("[type=checkbox]").checked;
    const me = await get("me", { credential: credentialOf(secret) });
    if (me.role !== "key") throw refusal(`That is a ${me.role} token, not an API key.`);
    keep({ secret, name: me.name, lasting });
  }

  async function forget() {
    if (!recall("key")?.guest || (await confirmed(FORGET_GUEST, "Forget it"))) keep(null);
  }

  function draw() {
    const key = recall("key");
    const input = h("input", { type: "password", required: true, autocomplete: "off" });
    shown = key?.secret;
    fill(
      element,
      key
        ? [
            h(
              "p",
              { class: "row" },
              key.guest
                ? h("span", {}, "Using a ", h("b", {}, "guest key"), ".")
                : h("span", {}, "Using the key ", h("b", {}, key.name), "."),
              button("Forget it", forget, { class: "small" }),
            ),
            key.guest && h("p", { class: "faint" }, guestTerms(key)),
          ]
        : [
            h(
              "p",
              {},
              `${why} `,
              forGuests &&
                (guestsRefused
                  ? "This host gives out no guest keys."
                  : "If you have none, the page asks this host for a guest key, which is deleted with all that it holds once it has long gone unused."),
            ),
            form(
              { class: "row" },
              () => check(input.value.trim()),
              field("API key", input),
              h("button", {}, "Use this key"),
              h(
                "label",
                { class: "check" },
                h("input", { type: "checkbox" }),
                "Keep on this device",
              ),
            ),
            h(
              "p",
              { class: "faint" },
              "Whoever runs this service makes one with ",
              h("code", {}, "gravline keys create NAME"),
              ". It never goes into a link.",
            ),
          ],
    );
  }

  async function credential() {
    const typed = element.querySelector("input")?.value;
    if (typed) await check(typed.trim());
    else if (!(await ownKey())) {
      draw();
      element.scrollIntoView({ block: "center" }); // with the words that say why
      element.querySelector("input").reportValidity();
    } else if (shown !== storedKey().secret) keep(recall("key"));
    return storedKey();
  }

  draw();
  return { element, credential };
}
