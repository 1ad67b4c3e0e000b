// The way into a game for its host: its links and seats, with nothing of the map.

import { get } from "../common/api.js";
import { card, fill, h } from "../common/dom.js";
import { linksCard } from "../common/links.js";
import { named } from "../common/words.js";
import { progress } from "./inbox.js";
import { namesOf, playerNames, playerOf } from "./names.js";
import { keepOwnSide } from "./start.js";

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {{path: string, credential: import("./types.js").Credential}} seat
 */
export async function showSeats(root, signal, seat) {
  const view = await get(seat.path, { ...seat, signal, query: { role: "spectator" } });
  const players = await playerNames({ ...seat, signal })(view);
  /** @type {(words: string, part: Record<string, string>, tone?: string) => HTMLElement} */
  const door = (words, part, tone = "") =>
    h(
      "a",
      {
        class: `door ${tone}`,
        href: `#${new URLSearchParams({ game: view.id, ...part })}`,
        onclick: () => keepOwnSide(view.id, part.side ?? null), // so the lobby can say "Your turn"
      },
      words,
    );
  /** @type {any[]} */
  const people = view.sides.filter((/** @type {any} */ side) => !side.computer);
  /** @param {any} side */
  function seatOf(side) {
    const player = playerOf(side, players);
    const words = `Play as ${named(side)}${player ? ` (${player})` : ""}`;
    return door(words, { side: side.id }, "primary");
  }
  fill(
    root,
    h(
      "div",
      { class: "stack seats" },
      h(
        "header",
        { class: "heading" },
        h("h1", {}, view.name ?? "Hex game"),
        progress(view, namesOf(view.sides, players)),
      ),
      linksCard(view, seat),
      card(
        "Take a seat",
        h("p", { class: "faint" }, "A side sees only what its units detect. The referee sees all."),
        h(
          "p",
          { class: "row" },
          people.map(seatOf),
          door("Be the referee", { role: "referee" }),
        ),
      ),
    ),
  );
}
