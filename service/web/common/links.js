// The links of a game or battle.

import { store } from "./api.js";
import { copyButton } from "./curl.js";
import { button, card, fill, h } from "./dom.js";
import { keepWithKey, storedKey } from "./keys.js";
import { recall } from "./memory.js";
import { clearProblem, confirmed, say } from "./notices.js";
import { named } from "./words.js";

const slot = (id, { role, side }) => [id, role, side].join(" ");

/** The service shows a token only once, so the browser keeps it. */
export function keepToken(id, { token, ...part }) {
  keepWithKey("links", { ...recall("links"), [slot(id, part)]: token });
}

export function keepLinks({ id, tokens: { sides, spectator, referee } }) {
  for (const [side, token] of Object.entries(sides)) keepToken(id, { role: "side", side, token });
  keepToken(id, { role: "spectator", token: spectator });
  keepToken(id, { role: "referee", token: referee });
}

/** For a referee, who may replace any link that has leaked or been lost. */
export function linksCard({ id, sides }, { path, credential }, title = "Links to share") {
  const list = h("ul", { class: "links" });
  const parts = [
    ...sides
      .filter((side) => !side.computer)
      .map((side) => [named(side), { role: "side", side: side.id }]),
    ["Spectator", { role: "spectator" }],
    // Whoever came by the referee's link would shut themselves out by replacing it.
    ...(credential.secret === storedKey()?.secret ? [["Referee", { role: "referee" }]] : []),
  ];

  async function replace(name, part) {
    const question = `Make a new link for ${name}? The old one stops working at once.`;
    if (!(await confirmed(question, "Replace"))) return;
    clearProblem();
    keepToken(id, await store(`${path}/tokens`, part, { credential }));
    fill(list, parts.map(row));
    say(`${name} has a new link.`);
  }

  function row([name, part]) {
    const token = recall("links")?.[slot(id, part)];
    const href = token && new URL(`#token=${encodeURIComponent(token)}`, document.baseURI).href;
    const link =
      href &&
      h(
        "a",
        { href, target: "_blank", rel: "noopener", "aria-label": `Open the link for ${name}` },
        href,
      );
    return h(
      "li",
      {},
      h("b", {}, name),
      link
        ? [link, copyButton(link, `the link for ${name}`)]
        : h("small", {}, "Not kept in this browser"),
      button("Replace", () => replace(name, part), {
        class: "small",
        "aria-label": `Replace the link for ${name}`,
        "data-key": slot(id, part),
      }),
    );
  }

  return card(
    title,
    h(
      "p",
      { class: "faint" },
      "Send each player their own: whoever has a link plays that part. Replace one that has leaked or been lost.",
    ),
    fill(list, parts.map(row)),
  );
}
