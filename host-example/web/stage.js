// Playing one level, by keyboard or by touch, or watching its solution.
import { draw } from "./draw.js";
import { table, text } from "./parts.js";

// For each letter that a game may give a button: its name, its label and its keys.
const BUTTONS = {
  L: ["left", "←", ["ArrowLeft", "KeyA"]],
  R: ["right", "→", ["ArrowRight", "KeyD"]],
  U: ["up", "↑", ["ArrowUp", "KeyW"]],
  D: ["down", "↓", ["ArrowDown", "KeyS"]],
  F: ["forward", "↑", ["ArrowUp", "KeyW"]],
  B: ["back", "↓", ["ArrowDown", "KeyS"]],
  J: ["jump", "Space", ["Space", "KeyZ"]],
  T: ["thrust", "Space", ["Space", "KeyZ"]],
  X: ["dash", "C", ["KeyC"]],
  S: ["sprint", "V", ["KeyV"]],
};
const TOGGLE = "KeyX";
const ENDINGS = {
  played: { won: "You won. R plays again.", lost: "You lost. R tries again." },
  watched: { won: "That was the solution. R lets you try.", lost: "Those inputs lose." },
};

const element = (id) => document.getElementById(id);
const isTyping = (node) => node?.matches("input, textarea, select");

export class Stage {
  #ludogen;
  #parts = null;
  // The keys of each button, and those that are down.
  #keys = [];
  #down = new Set();
  #toggle = false;
  // The solution's frames that are still to be shown, or null when the player is in charge.
  #shown = null;
  // The time up to which the game has been played, or null until the first key.
  #playedTo = null;
  #isStale = true;

  constructor(ludogen) {
    this.#ludogen = ludogen;
    addEventListener("keydown", (event) => {
      const isOurs = [TOGGLE, "KeyR", ...this.#keys.flat()].includes(event.code);
      const isForButton = event.code === "Space" && event.target.matches("button, summary");
      if (!this.#isOpen() || isTyping(event.target) || isForButton || event.ctrlKey || event.metaKey || event.altKey) return;
      if (isOurs) event.preventDefault();
      if (!event.repeat && event.code !== "Tab") this.#press(event.code);
    });
    addEventListener("keyup", (event) => this.#down.delete(event.code));
    addEventListener("blur", () => this.#down.clear());
    element("watch").onclick = () => this.#watch();
    element("restart").onclick = () => this.#restart();
  }

  #isOpen = () => this.#parts && document.body.dataset.view === "result";

  #press(code) {
    if (code === "KeyR") this.#restart();
    else if (code === TOGGLE) this.#toggle = true;
    else this.#down.add(code);
  }

  #addKey(label, name, code) {
    const key = document.createElement("button");
    key.append(Object.assign(document.createElement("kbd"), { textContent: label }), ` ${name}`);
    Object.assign(key, { tabIndex: -1, oncontextmenu: () => false });
    key.onpointerdown = (event) => (event.preventDefault(), this.#press(code));
    key.onpointerup = key.onpointercancel = key.onpointerleave = () => this.#down.delete(code);
    element("keys").append(key);
  }

  // Takes a level's parts, or null.
  show(parts) {
    this.#parts = null;
    element("stage").hidden = !parts;
    if (!parts) return;
    this.#ludogen.load(parts);
    const [{ buttons }, rules] = [this.#ludogen.state(), text(parts, "game_rules")];
    const isLacked = (name) => ["dash", "sprint"].includes(name) && !rules.includes(`${name}=on`);
    const rising = /[UF]/.test(buttons) ? [] : BUTTONS.U[2];
    element("keys").replaceChildren();
    this.#keys = [...buttons].map((letter) => {
      const [name, label, keys] = BUTTONS[letter] ?? [letter, letter, [`Key${letter}`]];
      if (!isLacked(name)) this.#addKey(label, name, keys[0]);
      return "JT".includes(letter) ? [...keys, ...rising] : keys;
    });
    if (!["", "none"].includes(text(parts, "mechanic"))) this.#addKey("X", text(parts, "name") || "the mechanic", TOGGLE);
    element("watch").hidden = !table(parts, "inputs").length;
    this.#parts = parts;
    this.#restart();
  }

  #restart() {
    this.#ludogen.restart();
    [this.#toggle, this.#shown, this.#playedTo, this.#isStale] = [false, null, null, true];
    if (!isTyping(document.activeElement)) element("screen").focus({ preventScroll: true });
  }

  #watch() {
    this.#restart();
    const frames = ({ hold, toggle, frames }) => Array.from({ length: frames }, (_, at) => [hold, at === 0 && toggle]);
    this.#shown = table(this.#parts, "inputs").flatMap(frames);
  }

  frame(time) {
    if (!this.#isOpen()) return;
    const frameMs = 1000 / this.#ludogen.state().frameRate;
    const held = this.#keys.reduce((bits, keys, bit) => bits | (keys.some((key) => this.#down.has(key)) << bit), 0);
    // The game waits for the first key, and does not catch up after the tab has been hidden.
    if (this.#down.size || this.#toggle || this.#shown) this.#playedTo ??= time - frameMs;
    if (this.#playedTo !== null) this.#playedTo = Math.max(this.#playedTo, time - 250);
    for (; this.#playedTo !== null && time - this.#playedTo > frameMs / 2; this.#playedTo += frameMs) {
      this.#ludogen.play(...(this.#shown?.shift() ?? [held, this.#toggle]));
      [this.#toggle, this.#isStale] = [false, true];
    }
    if (!this.#isStale) return;
    const [{ outcome, switchedOn }, scene] = [this.#ludogen.state(), this.#ludogen.scene()];
    draw(element("screen"), scene, { switchedOn, follows: this.#playedTo !== null });
    const line = ENDINGS[this.#shown ? "watched" : "played"][outcome] ?? scene.status;
    if (element("outcome").textContent !== line) element("outcome").textContent = line;
    [document.body.dataset.outcome, this.#isStale] = [outcome, false];
  }
}
