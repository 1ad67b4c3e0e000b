// Plays three turns of Open Ice for both sides. Needs GRAVLINE (the address) and KEY (an API key).
import createClient from "openapi-fetch";
import type { components, paths } from "./gravline.js";

type Schemas = components["schemas"];

const api = createClient<paths>({
  baseUrl: process.env.GRAVLINE ?? "http://127.0.0.1:8000",
  headers: { Authorization: `Bearer ${process.env.KEY}` },
});

function ok<T>({ data, error }: { data?: T; error?: Schemas["Problem"] }): T {
  if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}

function describe(event: Schemas["GameEvent"]): string {
  switch (event.type) {
    case "moved":
      return `${event.unit} entered ${event.path.length} hexes`;
    case "fired":
      return `${event.unit} ${event.hit ? "hit" : "missed"} ${event.target}`;
    default: // also any type that a later release adds
      return event.text;
  }
}

const scenario = ok(await api.GET("/v1/scenarios/{id}", { params: { path: { id: "first-contact" } } }));
const { id } = ok(await api.POST("/v1/games", { body: { ...scenario, seed: "example" } }));

async function look(side?: string) {
  return ok(await api.GET("/v1/games/{id}", { params: { path: { id }, query: { side } } }));
}

async function options(side: string, unit: string) {
  const params = { path: { id, unit }, query: { side } };
  return ok(await api.GET("/v1/games/{id}/units/{unit}/options", { params }));
}

async function send(side: string, body: Schemas["GameCommand"]) {
  const header = { "Idempotency-Key": crypto.randomUUID() };
  const params = { path: { id }, query: { side }, header };
  const { events } = ok(await api.POST("/v1/games/{id}/commands", { params, body }));
  for (const event of events) console.log(`${side}: ${describe(event)}`);
}

const fromCenter = ({ hex }: Schemas["ReachableHex"]) => Math.hypot(hex.col - 12, hex.row - 4);

let game = await look();
while (game.active_side !== null && game.turn <= 3) {
  const side = game.active_side;
  for (const { id: unit } of (await look(side)).units.filter((each) => each.side === side)) {
    const [nearest] = (await options(side, unit)).reachable.sort(
      (a, b) => fromCenter(a) - fromCenter(b),
    );
    if (nearest) await send(side, { type: "move", unit, to: nearest.hex });
    const [target] = (await options(side, unit)).targets;
    if (target) await send(side, { type: "fire", unit, target: target.id });
  }
  if ((await look(side)).commands.includes("end_turn")) await send(side, { type: "end_turn" });
  game = await look();
}
console.log(`Game ${id} is ${game.status} in turn ${game.turn}.`);
