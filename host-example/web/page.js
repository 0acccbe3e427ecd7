// The page's forms: each makes a request, which a worker runs, and the result goes to the stage or the editor.
import { Editor } from "./editor.js";
import { description, findings, marks } from "./findings.js";
import { game } from "./hero.js";
import { instantiate } from "./ludogen.js";
import { grid, gridPart, groups, table, text, textPart } from "./parts.js";
import { Stage } from "./stage.js";

// The recipes that work on the editor's level, and one that needs a recording.
const ON_A_LEVEL = ["check", "repair", "solve"];
const UNOFFERED = [...ON_A_LEVEL, "fit"];
// Those that design for any hero, with their first settings.
const FOR_A_HERO = { puzzle: "levels=3", world: "rooms=6", gallery: "levels=12", tiny: "" };
// What a link holds.
const FIELDS = ["recipe", "seed", "settings", "hero", "rows", "wishes"];
const LARGEST_FILE = 32 * 2 ** 20;

const element = (id) => document.getElementById(id);
const node = (name, properties) => Object.assign(document.createElement(name), properties);
const list = (id, lines) => element(id).replaceChildren(...lines.map((textContent) => node("li", { textContent })));
const lines = (...all) => all.filter(Boolean).join("\n");

function say(mode, line) {
  document.body.dataset.mode = mode;
  element("status").textContent = line;
}

// What goes wrong is said, and all that is shown stays.
const guarded = (act) => async (event) => {
  try {
    await act(event);
  } catch (error) {
    say("failed", error.message);
  }
};

const module = await WebAssembly.compileStreaming(fetch("ludogen.wasm"));
// One instance plays, and the other reads packs and lists.
const [ludogen, player] = await Promise.all([instantiate(module), instantiate(module)]);
const [stage, editor] = [new Stage(player), new Editor()];
const hero = () => game(ludogen, element("hero").value);
let [worker, levels, current, solution] = [null, [], 0, []];

function view(name) {
  document.body.dataset.view = name;
  for (const tab of document.querySelectorAll("[data-shows]")) tab.ariaPressed = tab.dataset.shows === name;
}

function turnTo(index) {
  const level = levels[index];
  stage.show(text(level, "game") ? level : null);
  current = index;
  element("pager").hidden = levels.length < 2;
  element("place").textContent = `Level ${index + 1} of ${levels.length}`;
  [element("previous").disabled, element("next").disabled] = [index === 0, index === levels.length - 1];
  element("edit").hidden = text(level, "game") !== hero().id;
  element("proof").textContent = lines(...table(level, "inputs").map((row) => JSON.stringify(row)));
  list("about", description(level));
}

function present(title, all) {
  [levels, element("title").textContent, element("result").hidden] = [all, title, false];
  view("result");
  turnTo(0);
  if (!document.activeElement.matches("input, textarea")) element("result").scrollIntoView({ block: "nearest" });
}

function open(bytes) {
  const { recipe, hash, parts } = ludogen.open(bytes);
  URL.revokeObjectURL(element("pack").href);
  Object.assign(element("pack"), { href: URL.createObjectURL(new Blob([bytes])), hidden: false, title: hash });
  if (!ON_A_LEVEL.includes(recipe)) {
    const each = groups(parts, "levels").filter((level) => text(level, "game"));
    return present(text(parts, "title") || recipe, each.length ? each : [parts]);
  }
  editor.rows = grid(parts, "rows");
  editor.mark(marks(parts));
  list("findings", findings(recipe, parts));
  const inputs = ["inputs", "with/inputs", "without/inputs"].map((name) => parts.find((part) => part.name === name));
  solution = inputs.filter(Boolean).slice(0, 1).map((part) => ({ ...part, name: "inputs", of: editor.rows.join() }));
  view("level");
}

function run(job, request) {
  const seed = element("seed").value.trim();
  if (!/^\d+$/.test(seed) || BigInt(seed) >= 2n ** 64n) throw new Error("The seed must be a whole number below 2⁶⁴.");
  history.replaceState(null, "", `#${new URLSearchParams([["job", job], ...FIELDS.map((id) => [id, element(id).value])])}`);
  worker?.terminate();
  worker = new Worker("worker.js", { type: "module" });
  worker.onerror = () => say("failed", "The browser stopped the job.");
  worker.onmessage = guarded(({ data: { error, pack, phase, done, total } }) => {
    if (!error && !pack) return say("working", `Working: ${phase}${total > 1 ? `, ${done} of ${total}` : ""}`);
    worker.terminate();
    if (error) throw new Error(error);
    open(pack);
    say("done", "");
  });
  worker.postMessage({ module, request: { given: [], ...request, seed: BigInt(seed) } });
  say("working", "Starting");
}

function heroSettings() {
  const { id, rules } = hero();
  return id === "platformer" ? "" : lines(`game=${id}`, rules);
}

const onLevel = (job, recipe, part, more) => () =>
  run(job, { recipe, settings: lines(heroSettings(), more, element("wishes").value), given: [gridPart(part, editor.rows)] });

const JOBS = {
  generate() {
    const recipe = element("recipe").value;
    const own = recipe in FOR_A_HERO && heroSettings();
    run("generate", { recipe, settings: lines(own, own && recipe !== "world" && "mechanic=none", element("settings").value) });
  },
  check: onLevel("check", "check", "rows"),
  repair: onLevel("repair", "repair", "rows"),
  solve: onLevel("solve", "solve", "rows"),
  fill: onLevel("fill", "puzzle", "keep", "mechanic=none\nlevels=1"),
};

function tryLevel() {
  const [{ id, rules }, rows] = [hero(), editor.rows];
  const parts = [textPart("game", id), gridPart("rows", rows), ...solution.filter(({ of }) => of === rows.join())];
  present("Your level", [rules ? [...parts, textPart("game_rules", rules)] : parts]);
}

function useHero(file) {
  element("hero").value = file;
  editor.tiles = hero().tiles;
}

async function take(file) {
  if (file.size > LARGEST_FILE) throw new Error(`${file.name} is over 32 MiB.`);
  if (/\.(tmx|tmj|ldtk|world|json)$/i.test(file.name)) {
    throw new Error(`This page reads levels as text. \`ludogen import ${file.name}\` prints an editor's level as that.`);
  } else if (/\.ludo$/i.test(file.name)) open(new Uint8Array(await file.arrayBuffer()));
  else if (/\.toml$/i.test(file.name)) {
    element("heroes").value = "own";
    useHero(await file.text());
  } else {
    editor.rows = (await file.text()).split(/\r\n?|\n/);
    list("findings", []);
    view("level");
  }
  say("done", `Opened ${file.name}.`);
}

function describeRecipe() {
  const recipe = element("recipe").value;
  element("help").textContent = ludogen.recipes().find(({ id }) => id === recipe).help;
  list("parameters", ludogen.parameters(recipe, "").map(({ name, value, help }) => `${name}=${value} · ${help}`));
}

const offered = ludogen.recipes().filter(({ id }) => !UNOFFERED.includes(id));
element("recipe").append(...offered.map(({ id }) => new Option(id, id, false, id === "puzzle")));
element("recipe").onchange = () => {
  element("settings").value = FOR_A_HERO[element("recipe").value] ?? "";
  describeRecipe();
};
element("heroes").onchange = guarded(async ({ target: { value } }) => {
  if (value === "own") element("file").open = true;
  else useHero(value && (await (await fetch(`games/${value}.toml`)).text()));
});
element("hero").onchange = guarded(() => ((element("heroes").value = "own"), useHero(element("hero").value)));
for (const [id, job] of Object.entries(JOBS)) element(id).onclick = guarded(job);
for (const tab of document.querySelectorAll("[data-shows]")) tab.onclick = () => view(tab.dataset.shows);
element("seed").onkeydown = guarded(({ key }) => key === "Enter" && JOBS.generate());
element("cancel").onclick = () => (worker.terminate(), (worker.onmessage = null), say("done", "Cancelled."));
element("try").onclick = guarded(tryLevel);
element("previous").onclick = guarded(() => turnTo(current - 1));
element("next").onclick = guarded(() => turnTo(current + 1));
element("edit").onclick = () => ((editor.rows = grid(levels[current], "rows")), list("findings", []), view("level"));
element("open").onchange = guarded(({ target }) => take(target.files[0]).finally(() => (target.value = "")));
element("link").onclick = guarded(() => navigator.clipboard.writeText(location.href).then(() => say("done", "The link is copied.")));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", guarded((event) => event.dataTransfer.files.length && (event.preventDefault(), take(event.dataTransfer.files[0]))));

requestAnimationFrame(function frame(time) {
  requestAnimationFrame(frame);
  stage.frame(time);
});

guarded(() => {
  const link = new URLSearchParams(location.hash.slice(1));
  for (const id of FIELDS.filter((id) => link.has(id))) element(id).value = link.get(id);
  if (link.get("hero")) element("heroes").value = "own";
  say("ready", "Generate a level, or open one of your own.");
  useHero(element("hero").value);
  describeRecipe();
  if (Object.hasOwn(JOBS, link.get("job"))) JOBS[link.get("job")]();
})();
