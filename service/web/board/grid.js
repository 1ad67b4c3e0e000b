// Where each hex is drawn, in the units of the service's own pictures: corners 30 from the center.

import { shapes } from "./shapes.js";

/** @import { Cell, Edge, Hex, HexMap, Point } from "./types.js" */

/** @type {(hex: Hex) => string} A hex as the API reads it, and as a key for sets. */
export const at = (hex) => `${hex.col},${hex.row}`;
/** @type {(one?: Hex | null, other?: Hex | null) => boolean} */
export const same = (one, other) => Boolean(one && other && at(one) === at(other));

const wordsOf = (/** @type {string} */ row) => row.trim().split(/\s+/);

export class Grid {
  /** @param {HexMap} map */
  constructor(map) {
    this.origin = map.origin;
    this.pointy = map.layout.endsWith("r");
    this.even = Number(map.layout.startsWith("even"));
    /** @type {Point[]} */
    this.corners = this.pointy ? shapes.corners.pointy : shapes.corners.flat;
    this.hexagon = `m${this.corners[0]}${this.sides()
      .map(([[x0, y0], [x1, y1]]) => `l${x1 - x0} ${y1 - y0}`)
      .join("")}z`;
    /** @type {Map<string, Cell>} */
    this.cells = new Map();
    const rows = map.rows.map(wordsOf);
    rows.forEach((words, y) =>
      words.forEach((word, x) => {
        const hex = { col: map.origin.col + x, row: map.origin.row + y, keys: [], level: 0 };
        if (word !== ".") this.cells.set(at(hex), hex);
      }),
    );
    this.hexes = [...this.cells.values()];
    /** @type {Edge[]} */
    this.edges = [];
    this.lowest = this.highest = 0;
    this.columns = rows[0].length;
    this.rows = rows.length;
    this.read(map);
    const { col, row } = this.origin;
    this.box = this.pointy
      ? {
          x: 52 * col - 26,
          y: 45 * row - 30,
          width: 52 * this.columns + 26,
          height: 45 * this.rows + 15,
        }
      : {
          x: 45 * col - 30,
          y: 52 * row - 26,
          width: 45 * this.columns + 15,
          height: 52 * this.rows + 26,
        };
  }

  /**
   * Takes the terrain, levels and edges of a map of this shape.
   * @param {HexMap} map
   */
  read(map) {
    const [rows, levels] = [map.rows.map(wordsOf), map.levels?.map(wordsOf)];
    [this.lowest, this.highest] = [Infinity, -Infinity];
    for (const hex of this.hexes) {
      const [x, y] = [hex.col - this.origin.col, hex.row - this.origin.row];
      hex.keys = rows[y][x].split("+");
      hex.level = Number(levels?.[y]?.[x]) || 0;
      this.lowest = Math.min(this.lowest, hex.level);
      this.highest = Math.max(this.highest, hex.level);
    }
    this.edges = (map.edges ?? []).flatMap(({ between, terrain }) => {
      const [one, other] = between.map((hex) =>
        this.cells.get(typeof hex === "string" ? hex : at(hex)),
      );
      return one && other ? { between: [one, other], keys: terrain.split("+") } : [];
    });
  }

  sides() {
    return this.corners.map((corner, n) => [corner, this.corners[(n + 1) % 6]]);
  }

  /** @type {(hex: Hex) => Point} */
  center({ col, row }) {
    const pushed = (/** @type {number} */ line) => 26 * ((line + this.even) & 1);
    return this.pointy ? [52 * col + pushed(row), 45 * row] : [45 * col, 52 * row + pushed(col)];
  }

  /**
   * The hex under a point, or with `rank` 1 the next nearest.
   * @type {(x: number, y: number, rank?: number) => Cell | null}
   */
  hexAt(x, y, rank = 0) {
    const guess = {
      col: Math.round(x / (this.pointy ? 52 : 45)),
      row: Math.round(y / (this.pointy ? 45 : 52)),
    };
    const nearest = (/** @type {Hex[]} */ hexes) =>
      hexes.sort((a, b) => this.#away(a, x, y) - this.#away(b, x, y))[0];
    const under = nearest(this.#around(guess));
    return this.cells.get(at(rank ? nearest(this.neighbors(under)) : under)) ?? null;
  }

  /** @type {(one: Hex, other: Hex) => number} In hexes. */
  distance(one, other) {
    const [[x0, y0], [x1, y1]] = [this.center(one), this.center(other)];
    const [dx, dy] = [Math.abs(x1 - x0), Math.abs(y1 - y0)];
    const [lines, along] = this.pointy ? [dy / 45, dx / 52] : [dx / 45, dy / 52];
    return Math.max(lines, along + lines / 2);
  }

  /** @type {(hex: Hex) => Hex[]} */
  neighbors(hex) {
    const [x, y] = this.center(hex);
    return this.#around(hex).filter((other) => Math.round(this.#away(other, x, y)) === 52);
  }

  /**
   * The next hex along a row or column, over any holes.
   * @type {(hex: Cell, right: number, down: number) => Cell}
   */
  step(hex, right, down) {
    for (let n = 1; n < Math.max(this.columns, this.rows); n++) {
      const next = this.cells.get(at({ col: hex.col + n * right, row: hex.row + n * down }));
      if (next) return next;
    }
    return hex;
  }

  /**
   * The hexes whose total, in an answer of /v1/visibility, is within `ew`.
   * @type {(totals: number[][], ew: number) => Cell[]}
   */
  within(totals, ew) {
    return this.where(totals, (total) => total <= ew);
  }

  /**
   * The hexes whose value, in an array for each map row, passes a test.
   * @type {(rows: number[][], passes: (value: number) => boolean) => Cell[]}
   */
  where(rows, passes) {
    return this.hexes.filter(({ col, row }) =>
      passes(rows[row - this.origin.row][col - this.origin.col]),
    );
  }

  /**
   * One path with a relative shape in each hex, to be drawn at `size`. An element for each would
   * cost far more.
   * @type {(shape: string, hexes: Hex[], size?: number) => string}
   */
  stamped(shape, hexes, size = 1) {
    const start = (/** @type {Hex} */ hex) => this.center(hex).map((part) => part / size);
    return shape ? hexes.map((hex) => `M${start(hex)}${shape}`).join("") : "";
  }

  /**
   * The outline of some hexes as closed loops, without the sides that they share.
   * @type {(hexes: Hex[]) => string}
   */
  area(hexes) {
    const centers = new Map(
      hexes.map((hex) => this.center(hex)).map((point) => [`${point}`, point]),
    );
    const sides = this.sides();
    const onward = new Map();
    for (const [x, y] of centers.values()) {
      for (const [[x0, y0], [x1, y1]] of sides) {
        if (!centers.has(`${x + x0 + x1},${y + y0 + y1}`))
          onward.set(`${x + x0},${y + y0}`, `${x + x1},${y + y1}`);
      }
    }
    let outline = "";
    for (const start of onward.keys()) {
      outline += "M";
      for (let corner = start; onward.has(corner);) {
        const next = onward.get(corner);
        onward.delete(corner);
        outline += `${corner} `;
        corner = next;
      }
      outline += "z";
    }
    return outline;
  }

  /** @type {(hex: Hex) => Hex[]} */
  #around({ col, row }) {
    return [-1, 0, 1].flatMap((right) =>
      [-1, 0, 1].map((down) => ({ col: col + right, row: row + down })),
    );
  }

  /** @type {(hex: Hex, x: number, y: number) => number} */
  #away(hex, x, y) {
    const [centerX, centerY] = this.center(hex);
    return Math.hypot(centerX - x, centerY - y);
  }
}
