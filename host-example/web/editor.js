// Painting a level. The text box holds it, and the canvas shows it, with what a check found.
import { colour } from "./draw.js";

const LONGEST_SIDE = 400;
const MARKS = { traps: "#ff6b6b", unused: "#b9a2ff", changes: "#7dffa8", tightest: "#ffc247" };

const element = (id) => document.getElementById(id);

export class Editor {
  #box = element("rows");
  #canvas = element("sheet");
  // Each kind's characters.
  #tiles = {};
  #brush = "#";
  #marks = {};

  constructor() {
    this.#box.oninput = () => this.mark({});
    this.#canvas.onpointerdown = this.#canvas.onpointermove = (event) => event.buttons === 1 && this.#paint(event);
  }

  #lines = () => this.#box.value.split("\n").map((row) => row.trim()).filter(Boolean);

  // It throws unless they make a rectangle of plain characters.
  get rows() {
    const rows = this.#lines();
    const odd = rows.findIndex((row) => row.length !== rows[0].length || /[^ -~]/.test(row));
    if (!rows.length) throw new Error("The level is empty. Type its rows, or open a file.");
    if (odd >= 0) throw new Error(`Line ${odd + 1} of the level must have ${rows[0].length} plain characters, like the first.`);
    return rows;
  }

  set rows(rows) {
    this.#box.value = rows.join("\n");
    this.mark({});
  }

  set tiles(tiles) {
    this.#tiles = tiles;
    const swatch = ([kind, [tile]]) => {
      const input = Object.assign(document.createElement("input"), { type: "radio", name: "brush", checked: tile === this.#brush });
      const label = document.createElement("label");
      input.onchange = () => (this.#brush = tile);
      label.style.borderLeftColor = colour(kind);
      label.append(input, `${tile} ${kind === "free" ? "to fill" : kind.replaceAll("_", " ")}`);
      return label;
    };
    element("brushes").replaceChildren(...Object.entries(tiles).map(swatch));
    this.mark({});
  }

  #paint({ offsetX, offsetY }) {
    const rows = this.#lines();
    const scale = Math.min(this.#canvas.clientWidth / this.#canvas.width, this.#canvas.clientHeight / this.#canvas.height);
    const [x, y] = [offsetX, offsetY].map((at) => Math.floor((at / scale / this.#canvas.height) * rows.length));
    if (!rows[y]?.[x] || rows[y][x] === this.#brush) return;
    // A level has one start.
    const isStart = this.#tiles.start?.includes(this.#brush);
    const cleared = rows.map((row) => (isStart ? row.replaceAll(this.#brush, this.#tiles.empty?.[0] ?? ".") : row));
    this.rows = cleared.with(y, cleared[y].slice(0, x) + this.#brush + cleared[y].slice(x + 1));
  }

  // `marks` may have the rows of `reach`, and lists of tiles by the names of MARKS.
  mark(marks = this.#marks) {
    this.#marks = marks;
    const rows = this.#lines().slice(0, LONGEST_SIDE).map((row) => row.slice(0, LONGEST_SIDE));
    const columns = Math.max(1, ...rows.map((row) => row.length));
    const side = Math.max(3, Math.min(48, Math.floor(1400 / Math.max(columns, rows.length))));
    const pen = Object.assign(this.#canvas, { width: columns * side, height: rows.length * side }).getContext("2d");
    const kinds = new Map(Object.entries(this.#tiles).flatMap(([kind, tiles]) => [...tiles].map((tile) => [tile, kind])));
    Object.assign(pen, { font: `${0.6 * side}px monospace`, textAlign: "center", textBaseline: "middle", lineWidth: side / 10 });
    rows.forEach((row, y) =>
      [...row].forEach((tile, x) => {
        const kind = kinds.get(tile) ?? "unknown";
        pen.fillStyle = kind === "empty" && marks.reach?.[y]?.[x] === "." ? "#080a14" : colour(kind);
        pen.fillRect(x * side, y * side, side - (side > 8), side - (side > 8));
        pen.fillStyle = ["start", "free"].includes(kind) ? "#dfe3f5" : "#0e1120";
        if (side > 8 && !["empty", "solid"].includes(kind)) pen.fillText(tile, (x + 0.5) * side, (y + 0.5) * side);
      }),
    );
    for (const [name, strokeStyle] of Object.entries(MARKS)) {
      pen.strokeStyle = strokeStyle;
      for (const { x, y } of marks[name] ?? []) pen.strokeRect((x + 0.1) * side, (y + 0.1) * side, 0.8 * side, 0.8 * side);
    }
  }
}
