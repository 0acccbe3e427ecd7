"use strict";
// Plays each figure's proof over its backdrop, while it is on the screen.
const prefersStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
const REST_SECONDS = 1.2;

async function project(figure) {
  const { rate, shots, looks, stays, captions, cues = [] } = JSON.parse(figure.dataset.reel);
  const [canvas, button, slider, caption] = ["canvas", "button", "input", "figcaption"].map(
    (name) => figure.querySelector(name),
  );
  const images = looks.map((src) => Object.assign(new Image(), { src }));
  await Promise.all(images.map((image) => new Promise((done) => (image.onload = done))));
  const context = canvas.getContext("2d");
  let [time, shown, isPlaying, isInSight, request] = [0, -1, !prefersStill, false, 0];

  function show() {
    const shot = Math.min(Math.floor(time), shots - 1);
    if (shot === shown) return;
    if (isPlaying && document.getElementById("music")?.paused === false) {
      for (const [at, path] of cues) if (shown < at && at <= shot) new Audio(path).play();
    }
    slider.value = shown = shot;
    context.clearRect(0, 0, canvas.width, canvas.height);
    for (const [look, x, y, from, until] of stays) {
      const image = images[look];
      if (from <= shot && shot < until) {
        context.drawImage(image, x - image.width / 2, y - image.height / 2);
      }
    }
    caption.textContent = captions.findLast(([from]) => from <= shot)[1];
  }

  function run() {
    cancelAnimationFrame(request);
    button.textContent = isPlaying ? "Pause" : "Play";
    show();
    let before;
    const tick = (now) => {
      time += (Math.min(now - (before ?? now), 250) / 1000) * rate;
      before = now;
      if (time > shots + REST_SECONDS * rate) time = 0;
      show();
      request = requestAnimationFrame(tick);
    };
    if (isPlaying && isInSight) request = requestAnimationFrame(tick);
  }

  slider.max = shots - 1;
  button.onclick = () => {
    isPlaying = !isPlaying;
    run();
  };
  slider.oninput = () => {
    [time, isPlaying] = [slider.valueAsNumber, false];
    run();
  };
  for (const step of figure.querySelectorAll("[data-step]")) {
    step.onclick = () => {
      slider.valueAsNumber += Number(step.dataset.step);
      slider.oninput();
    };
  }
  new IntersectionObserver((changes) => {
    isInSight = changes.at(-1).isIntersecting;
    run();
  }).observe(figure);
  run();
  figure.classList.add("ready");
}

document.querySelectorAll("[data-reel]").forEach(project);
