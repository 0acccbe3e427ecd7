// A game file, as the settings of the game `custom`.
import { parse } from "./toml/index.js";

const PLATFORMER = { empty: ".", solid: "#", spike: "^", start: "S", exit: "X" };

// `keys` has the names of the game's parameters.
function settings(file, keys) {
  const lines = [];
  for (const [name, value] of Object.entries(file)) {
    if (name === "tiles") {
      const kinds = Map.groupBy(Object.keys(value), (tile) => value[tile]);
      for (const [kind, tiles] of kinds) lines.push(`tiles.${kind}=${tiles.join("")}`);
    } else if (typeof value === "object" && !Array.isArray(value)) {
      if (keys.includes(name)) lines.push(`${name}=on`);
      for (const [key, inner] of Object.entries(value)) lines.push(`${name}.${key}=${inner}`);
    } else lines.push(`${name}=${typeof value === "boolean" && keys.includes(`${name}.locked`) ? (value ? "on" : "off") : value}`);
  }
  return lines.join("\n");
}

// The game of a file's text, or with no text our platformer: its id, its rules and its kinds of tile.
export function game(ludogen, text) {
  if (!text.trim()) return { id: "platformer", rules: "", tiles: { ...PLATFORMER, free: "?" } };
  const keys = ludogen.parameters("check", "game=custom").map(({ name }) => name);
  const rules = settings(parse(text), keys);
  const all = ludogen.parameters("check", `game=custom\n${rules}`).filter(({ name }) => name.startsWith("tiles."));
  const own = all.filter(({ name }) => rules.includes(`${name}=`));
  const kinds = (own.length ? own : all).filter(({ value }) => value);
  return { id: "custom", rules, tiles: Object.fromEntries(kinds.map(({ name, value }) => [name.slice(6), value])) };
}
