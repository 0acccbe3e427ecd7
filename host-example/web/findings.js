// What a result says, in sentences and as marks on the level.
import { grid, groups, table, text } from "./parts.js";

const VERDICTS = {
  solvable: "It can be won.",
  unsolvable: "It cannot be won.",
  not_found: "No way to win was found. A finer search might find one.",
  unknown: "The search ran out of memory. Raise max_states to learn more.",
};

const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export function marks(parts) {
  const lists = ["traps", "unused", "changes", "tightest"].map((name) => [name, table(parts, name)]);
  return { reach: grid(parts, "reach"), ...Object.fromEntries(lists) };
}

// Those of a check, a repair or a search.
export function findings(recipe, parts) {
  const { reach, traps, unused, changes, tightest } = marks(parts);
  const difficulty = table(parts, "_")[0]?.difficulty;
  return [
    recipe === "repair" && (changes.length ? `Repaired by changing ${count(changes.length, "tile")}, framed in green.` : "Nothing had to change."),
    VERDICTS[text(parts, "verdict") || text(parts, "with/verdict") || text(parts, "without/verdict")],
    reach.length && "The player never gets to the darkest tiles.",
    traps.length && `Soft lock: the player can get stuck on ${count(traps.length, "tile")}, framed in red.`,
    text(parts, "trap_search") === "not_found" && "No soft lock was found.",
    text(parts, "needs") && `It needs: ${text(parts, "needs").replaceAll(",", ", ")}.`,
    unused.length && `No good route uses ${count(unused.length, "tile")}, framed in violet.`,
    tightest.length && `The tightest input, framed in amber, has a timing window of ${count(tightest[0].slack, "frame")}.`,
    difficulty >= 0 && `A simulated player fails ${Math.round(100 * difficulty)}% of its tries.`,
  ].filter(Boolean);
}

// Those of a design.
export function description(level) {
  const named = (item) => `${text(item, "name")}: ${text(item, "description")}`;
  const lists = ["mechanics", "powerups"].flatMap((list) => groups(level, list).map(named));
  return [text(level, "description"), text(level, "rules"), ...lists, text(level, "proved")].filter(Boolean);
}
