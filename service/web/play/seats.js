// The way into a game for its host: its links and seats, with nothing of the map.

import { get } from "../common/api.js";
import { card, fill, h } from "../common/dom.js";
import { linksCard } from "../common/links.js";
import { named } from "../common/words.js";
import { namesOf, progress } from "./inbox.js";
import { keepOwnSide } from "./start.js";

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {{path: string, credential: object}} seat
 */
export async function showSeats(root, signal, seat) {
  const view = await get(seat.path, { ...seat, signal, query: { role: "spectator" } });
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
  fill(
    root,
    h(
      "div",
      { class: "stack seats" },
      h(
        "header",
        { class: "heading" },
        h("h1", {}, view.name ?? "Hex game"),
        progress(view, namesOf(view.sides)),
      ),
      linksCard(view, seat),
      card(
        "Take a seat",
        h("p", { class: "faint" }, "A side sees only what its units detect. The referee sees all."),
        h(
          "p",
          { class: "row" },
          people.map((side) => door(`Play as ${named(side)}`, { side: side.id }, "primary")),
          door("Be the referee", { role: "referee" }),
        ),
      ),
    ),
  );
}
