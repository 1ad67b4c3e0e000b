// How terrain is drawn. The service chooses, so that the page matches its pictures.

import { post } from "../common/api.js";
import { shapes } from "./shapes.js";

/** @import { Look, Looks } from "./types.js" */

/** @type {Look} Under a hex that has only markers. */
export const BARE = { form: "ground", color: shapes.colors.bare, pattern: "", edge: "band" };

/**
 * A look for each key of a chart, which is an id or a document.
 * @type {(chart: string | object, settings: any) => Promise<Looks>}
 */
export async function looksOf(chart, settings) {
  /** @type {{looks: (Look & {key: string})[]}} */
  const { looks } = await post("looks", { chart }, settings);
  return new Map(looks.map((look) => [look.key, look]));
}
