// Draws a scene on a canvas. It knows the shared tags, and no game.

const COLOURS = {
  solid: "#46507a", hazard: "#ff6b6b", spike: "#ff6b6b", start: "#2f3a63", exit: "#5ee6a8", pad: "#5ee6a8",
  player: "#ffd166", empty: "#171b30", free: "#2b2440", red: "#ff6b6b", green: "#5ee6a8", blue: "#6ba8ff",
  purple: "#c08bff", orange: "#ffa552", yellow: "#f7e463", scenery: "#3c6b58",
};
const SWITCHED_ON = "#ff8fe0";
// The most that is shown of a level that is being played, in the game's pixels.
const VIEW = [720, 450];

export function colour(tag) {
  const hue = [...tag].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 7);
  return COLOURS[tag.split(/[ _]/)[0]] ?? `hsl(${hue} ${tag.startsWith("zone") ? "30% 17%" : "70% 70%"})`;
}

// A wedge that fills a box and points the way that it faces.
function wedge(pen, [x, y], [width, height], facing) {
  pen.save();
  pen.translate(x + width / 2, y + height / 2);
  pen.rotate(facing * 2 * Math.PI);
  const [across, along] = Math.abs(Math.round(4 * facing)) % 2 ? [height, width] : [width, height];
  pen.moveTo(0, -along / 2);
  pen.lineTo(across / 2, along / 2);
  pen.lineTo(-across / 2, along / 2);
  pen.restore();
}

function trace(pen, { form, tag, at, extent, facing }) {
  const [[x, y], [width, height]] = [at, extent];
  if (form === "circle" && tag === "player") wedge(pen, [x - width, y - width], [2 * width, 2 * width], facing);
  else if (form === "circle") pen.arc(x, y, width, 0, 2 * Math.PI);
  else if (tag === "hazard") wedge(pen, at, extent, facing);
  else if (tag.startsWith("slope")) {
    const corners = [[x, y + height], [x + width, y + height], [tag.endsWith("up") ? x + width : x, y]];
    for (const corner of corners) pen.lineTo(...corner);
  } else pen.rect(x, y, width + 0.3, height + 0.3);
}

// With `follows`, a large level is shown round the player.
export function draw(canvas, scene, { switchedOn, follows }) {
  const view = scene.size.map((side, axis) => (follows ? Math.min(side, VIEW[axis]) : side));
  const corner = view.map((side, axis) => Math.min(Math.max(scene.focus[axis] - side / 2, 0), scene.size[axis] - side));
  const scale = 1100 / Math.max(...view);
  const [width, height] = view.map((side) => Math.round(side * scale));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d");
  pen.reset();
  pen.setTransform(scale, 0, 0, scale, -corner[0] * scale, -corner[1] * scale);
  Object.assign(pen, { lineWidth: 2, lineCap: "round" });
  for (const shape of scene.shapes) {
    pen.fillStyle = pen.strokeStyle = shape.tag === "player" && switchedOn ? SWITCHED_ON : colour(shape.tag);
    pen.beginPath();
    if (shape.form === "segment") {
      pen.moveTo(...shape.at);
      pen.lineTo(...shape.extent);
      pen.stroke();
    } else {
      trace(pen, shape);
      pen.fill();
    }
  }
}
