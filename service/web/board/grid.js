// Where each hex is drawn, in the units of the service's own pictures: corners 30 from the center.

import shapes from "../data/shapes.js";

/** A hex as the API reads it, and as a key for sets. */
export const at = (hex) => `${hex.col},${hex.row}`;
export const same = (one, other) => Boolean(one && other) && at(one) === at(other);

export class Grid {
  /** `map` is spelled out, as the API gives it. */
  constructor(map) {
    this.origin = map.origin;
    this.pointy = map.layout.endsWith("r");
    this.even = Number(map.layout.startsWith("even"));
    this.corners = this.pointy ? shapes.corners.pointy : shapes.corners.flat;
    this.hexagon = `m${this.corners[0]}${this.sides()
      .map(([[x0, y0], [x1, y1]]) => `l${x1 - x0} ${y1 - y0}`)
      .join("")}z`;
    this.cells = new Map();
    const rows = map.rows.map((row) => row.trim().split(/\s+/));
    rows.forEach((words, y) =>
      words.forEach((word, x) => {
        const hex = { col: map.origin.col + x, row: map.origin.row + y, keys: word.split("+") };
        if (word !== ".") this.cells.set(at(hex), hex);
      }),
    );
    this.hexes = [...this.cells.values()];
    [this.columns, this.rows] = [rows[0].length, rows.length];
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

  sides() {
    return this.corners.map((corner, n) => [corner, this.corners[(n + 1) % 6]]);
  }

  center({ col, row }) {
    const pushed = (line) => 26 * ((line + this.even) & 1);
    return this.pointy ? [52 * col + pushed(row), 45 * row] : [45 * col, 52 * row + pushed(col)];
  }

  /** The hex under a point, or null. */
  hexAt(x, y) {
    const guess = {
      col: Math.round(x / (this.pointy ? 52 : 45)),
      row: Math.round(y / (this.pointy ? 45 : 52)),
    };
    const [nearest] = this.#around(guess).sort((a, b) => this.#away(a, x, y) - this.#away(b, x, y));
    return this.cells.get(at(nearest)) ?? null;
  }

  neighbors(hex) {
    return this.#around(hex).filter(
      (other) => Math.round(this.#away(other, ...this.center(hex))) === 52,
    );
  }

  /** The next hex along a row or column, over any holes. */
  step(hex, right, down) {
    for (let n = 1; n < Math.max(this.columns, this.rows); n++) {
      const next = this.cells.get(at({ col: hex.col + n * right, row: hex.row + n * down }));
      if (next) return next;
    }
    return hex;
  }

  /** The hexes whose total, in an answer of /v1/visibility, is within `ew`. */
  within(totals, ew) {
    return this.where(totals, (total) => total <= ew);
  }

  /** The hexes whose value, in an array for each map row, passes a test. */
  where(rows, passes) {
    return this.hexes.filter(({ col, row }) =>
      passes(rows[row - this.origin.row][col - this.origin.col]),
    );
  }

  /** One path with a relative shape in each hex. An element for each would cost far more. */
  stamped(shape, hexes) {
    return shape ? hexes.map((hex) => `M${this.center(hex)}${shape}`).join("") : "";
  }

  /** The outline of some hexes as closed loops, without the sides that they share. */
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

  #around({ col, row }) {
    return [-1, 0, 1].flatMap((right) =>
      [-1, 0, 1].map((down) => ({ col: col + right, row: row + down })),
    );
  }

  #away(hex, x, y) {
    const [centerX, centerY] = this.center(hex);
    return Math.hypot(centerX - x, centerY - y);
  }
}
