// Ludogen in WebAssembly. An instance holds one job or one player at a time. glue.c is the other half.
import { cells, isNumeric } from "./parts.js";

const OUTCOMES = ["playing", "won", "lost"];
const FORMS = ["rect", "circle", "segment"];
// The most bytes that a stored part takes besides its own.
const OVERHEAD = 512;

const chunks = (list, size) =>
  Array.from({ length: list.length / size }, (_, at) => list.slice(at * size, (at + 1) * size));

export async function instantiate(module) {
  const decoder = new TextDecoder();
  const bytes = (at, length) => new Uint8Array(glue.memory.buffer, at >>> 0, length);
  const text = (at, length = -1) => decoder.decode(bytes(at, length < 0 ? bytes(at).indexOf(0) : length));

  // A call's callbacks leave what they are told here.
  let told, shapes;
  const env = {
    fatal(message) {
      throw new Error(text(message));
    },
    text: (at, length) => told.push(text(at, length)),
    bytes: (at, length) => told.push(bytes(at, length).slice()),
    number: (number) => told.push(number),
    shape: (form, tag, x, y, a, b, facing) =>
      shapes.push({ form: FORMS[form], tag: text(tag), at: [x, y], extent: [a, b], facing }),
  };
  const glue = (await WebAssembly.instantiate(module, { env })).exports;

  // Strings and arrays are copied into the module.
  function pass(operand) {
    if (typeof operand === "string") return pass(new TextEncoder().encode(`${operand}\0`));
    if (!(operand instanceof Uint8Array)) return operand;
    const at = glue.take(BigInt(operand.length));
    if (!at) throw new Error("There is not enough memory.");
    bytes(at, operand.length).set(operand);
    return at;
  }

  function call(exported, ...operands) {
    [told, shapes] = [[], []];
    if (exported(...operands.map(pass)) !== 0) throw new Error(text(glue.message()));
    return told;
  }

  function begin(parts = []) {
    call(glue.begin, parts.reduce((sum, part) => sum + part.data.length + OVERHEAD, 0));
    for (const part of parts) {
      const count = isNumeric(part) ? cells(part).length : part.data.length;
      call(glue.give, part.kind, part.name, part.columns, part.data, count, part.width);
    }
  }

  return {
    recipes: () => (begin(), chunks(call(glue.recipes), 2).map(([id, help]) => ({ id, help }))),
    parameters(recipe, settings) {
      begin();
      return chunks(call(glue.parameters, recipe, settings), 3).map(([name, value, help]) => ({ name, value, help }));
    },

    // `seed` is a BigInt, `settings` are lines of key=value, and `given` is a list of parts.
    start: ({ recipe, seed, settings, given }) => (begin(given), call(glue.start, recipe, settings, seed)),
    // It has `pack` once the job is finished.
    step(budget) {
      const [phase, done, total, pack] = call(glue.step, budget);
      return { phase, done, total, pack };
    },
    // `parts` has the results, and then what the job was given.
    open(pack) {
      begin();
      const [recipe, settings, hash, ...rest] = call(glue.open, pack, pack.length);
      return {
        recipe,
        settings,
        hash: new BigUint64Array(hash.buffer)[0].toString(16).padStart(16, "0"),
        parts: chunks(rest, 5).map(([name, kind, width, columns, data]) => ({ name, kind, width, columns, data })),
      };
    },

    load: (parts) => (begin(parts), call(glue.load)),
    restart: () => call(glue.restart),
    // One frame, with a bit of `hold` for each button.
    play: (hold, toggle) => call(glue.play, hold, toggle),
    state() {
      const [outcome, on, frameRate, buttons] = call(glue.look);
      return { outcome: OUTCOMES[outcome], switchedOn: on !== 0, frameRate, buttons };
    },
    scene() {
      const [width, x, height, y, status = ""] = call(glue.describe);
      return { size: [width, height], focus: [x, y], status, shapes };
    },
  };
}
