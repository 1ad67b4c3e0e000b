// How terrain is drawn. The service chooses, so that the page matches its pictures.

import { post } from "../common/api.js";
import shapes from "../data/shapes.js";

/** Under a hex that has only markers. */
export const BARE = { form: "ground", color: shapes.colors.bare, pattern: "" };

/** A look for each key of a chart, which is an id or a document. */
export async function looksOf(chart, settings) {
  const { looks } = await post("looks", { chart }, settings);
  return new Map(looks.map((look) => [look.key, look]));
}
