// Small turns of phrase.

export const counted = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;
export const hexes = (number) => counted(number, "hex", "hexes");
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
export const percent = (chance) => `${Number(chance.percent.toPrecision(3))}%`;
export const spaced = (id) => id.replaceAll(/[-_]/g, " ");
export const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);
export const named = (thing) => thing.name ?? thing.id;
export const listed = (words) => new Intl.ListFormat("en").format(words);

/** The service swaps marks that a chat would read as markup for full-width ones. A page need not. */
export const unescaped = (text) =>
  text.replaceAll(/[＠＜＞＊～｜｀［］＼＃｛｝＿：＆－＋／！．）]/g, (mark) =>
    mark.normalize("NFKC"),
  );

/** "Range 4" reads as four hexes, which it seldom is. */
export const reachNote = (ruleset) =>
  `${ruleset.range_in === "terrain" ? "EW and range are" : "EW is"} compared with the sum of the detect values along the line, not with the distance.`;

export const sideName = (view, id) => named(view.sides.find((side) => side.id === id) ?? { id });

export function roleOf(view) {
  if (view.side) return `You are ${sideName(view, view.side)}`;
  return view.role === "spectator" ? "You are watching" : "You are the referee";
}
