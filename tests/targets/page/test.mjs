// The page in headless Chromium, at a desktop's size and a phone's. SITE is the folder that its
// Makefile built. Screenshots go beside that, in `targets`.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { chromium } from "playwright-core";

const SITE = process.env.SITE;
const SCREENS = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
};

const table = readFileSync(new URL("../scenarios.inc", import.meta.url), "utf8");
const browser = await chromium.launch({
  executablePath: execSync("command -v chromium", { encoding: "utf8" }).trim(),
});
after(() => browser.close());

// The browser's requests are answered from the folder.
async function open(screen = "desktop", address = "http://localhost/index.html") {
  const context = await browser.newContext(SCREENS[screen]);
  await context.route("**", (route) => route.fulfill({ path: join(SITE, new URL(route.request().url()).pathname) }));
  const page = await context.newPage();
  page.setDefaultTimeout(120_000);
  page.on("pageerror", assert.ifError);
  await page.addInitScript(() => {
    window.longTasks = [];
    new PerformanceObserver((list) => window.longTasks.push(...list.getEntries().map((it) => it.duration))).observe({ type: "longtask" });
  });
  await page.goto(address);
  await page.waitForSelector("body:not([data-mode=loading])");
  return page;
}

const data = (page, name) => page.getAttribute("body", `data-${name}`);
const picture = (page, name) => page.screenshot({ path: join(SITE, `../targets/${name}.png`) });

// Presses a button, waits for its job to end, and gives what the page then says.
async function finish(page, button) {
  if (button) await page.click(button);
  await page.waitForSelector("body:not([data-mode=working])");
  return page.textContent("#status");
}

async function ask(page, recipe, settings) {
  await page.selectOption("#recipe", recipe);
  await page.fill("#seed", "1");
  await page.fill("#settings", settings);
  await page.click("#generate");
}

async function generate(page, recipe, settings) {
  await ask(page, recipe, settings);
  assert.equal(await finish(page), "");
}

// Takes over the page's frames, so that a key is down for exactly as many as the proof says.
async function stopTheClock(page, frameRate) {
  await page.evaluate(async (frameMs) => {
    let next;
    let time = performance.now();
    await new Promise((taken) => (window.requestAnimationFrame = (frame) => taken((next = frame))));
    window.passFrames = (count) => {
      while (count--) next((time += frameMs));
    };
  }, 1000 / frameRate);
  return (count) => page.evaluate((count) => window.passFrames(count), count);
}

// Plays rows of `hold`, `toggle` and `frames` on the keyboard.
async function press(page, passFrames, rows) {
  await page.keyboard.press("KeyR");
  // The game waits for a key, and a proof may start with none.
  await page.keyboard.down("Shift");
  for (const { hold, toggle, frames } of rows) {
    const held = ["ArrowLeft", "ArrowRight", "Space"].filter((_, bit) => (hold >> bit) & 1);
    if (toggle) await page.keyboard.press("KeyX");
    for (const key of held) await page.keyboard.down(key);
    await passFrames(frames);
    for (const key of held) await page.keyboard.up(key);
  }
  await page.keyboard.up("Shift");
}

test("the module is under 1 MB compressed", (t) => {
  const { length } = gzipSync(readFileSync(join(SITE, "ludogen.wasm")));
  t.diagnostic(`${length} bytes`);
  assert.ok(length < 1e6);
});

for (const recipe of ["puzzle", "lander"]) {
  test(`a ${recipe} has the table's hash, and its proof wins through the keyboard`, async () => {
    const page = await open();
    await generate(page, recipe, "preset=small");
    const row = `{0x${await page.getAttribute("#pack", "title")}, "${recipe}"`;
    assert.ok(table.includes(row), `the table has no row ${row}`);
    const proof = (await page.textContent("#proof")).split("\n").map((line) => JSON.parse(line));
    const passFrames = await stopTheClock(page, 30);

    await press(page, passFrames, proof.map((row) => ({ ...row, hold: 0, toggle: 0 })));
    assert.notEqual(await data(page, "outcome"), "won");
    await press(page, passFrames, proof);
    assert.match(await page.textContent("#outcome"), /^You won/);

    await page.click("#watch");
    await passFrames(1);
    assert.equal(await data(page, "outcome"), "playing");
    await passFrames(proof.reduce((sum, row) => sum + row.frames, 0));
    assert.match(await page.textContent("#outcome"), /^That was the solution/);
    await page.close();
  });
}

test("every recipe that is offered makes something to show", async (t) => {
  const page = await open();
  const recipes = await page.locator("#recipe option").allTextContents();
  assert.ok(recipes.length >= 8);
  for (const recipe of recipes) {
    await generate(page, recipe, "preset=small");
    assert.ok(await page.locator("#about li").count(), recipe);
    if (recipe === "mine") continue;
    await page.click("#watch");
    await page.waitForTimeout(700);
    await picture(page, recipe);
  }
  t.diagnostic(`tasks of over 50 ms: ${JSON.stringify(await page.evaluate(() => window.longTasks))}`);
  await page.close();
});

for (const screen of Object.keys(SCREENS)) {
  test(`on a ${screen}, a hero's levels are paged through, saved, opened and linked to`, async () => {
    const page = await open(screen);
    await page.selectOption("#heroes", "alpinist");
    await page.waitForFunction(() => document.getElementById("hero").value);
    await generate(page, "puzzle", "levels=2");
    const [first, hash] = [await page.textContent("#proof"), await page.getAttribute("#pack", "title")];
    await page.click("#next");
    assert.notEqual(await page.textContent("#proof"), first);
    const keys = await page.locator("#keys").boundingBox();
    assert.ok(keys.y > 0 && keys.y + keys.height < page.viewportSize().height, "the keys are in sight");
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    await picture(page, `${screen}-result`);

    const look = () => page.evaluate(() => document.getElementById("screen").toDataURL());
    const [before, jump] = [await look(), page.locator("#keys button", { hasText: "jump" })];
    await jump.dispatchEvent("pointerdown");
    await page.waitForTimeout(150);
    assert.notEqual(await look(), before, "a touch moves the hero");

    const [saved] = await Promise.all([page.waitForEvent("download"), page.click("#pack")]);
    const other = await open(screen);
    await other.setInputFiles("#open", { name: "a.ludo", mimeType: "", buffer: readFileSync(await saved.path()) });
    await other.getByText("Level 1 of 2").waitFor();
    const linked = await open(screen, page.url());
    await finish(linked);
    assert.equal(await linked.getAttribute("#pack", "title"), hash);
    await Promise.all([page, other, linked].map((it) => it.close()));
  });

  test(`on a ${screen}, a level is checked, repaired, painted and filled`, async () => {
    const page = await open(screen);
    const findings = async (button) => (assert.equal(await finish(page, button), ""), page.textContent("#findings"));
    await page.click("[data-shows=level]");
    assert.match(await findings("#check"), /cannot be won|No way to win/);
    assert.match(await findings("#repair"), /Repaired by changing/);
    await picture(page, `${screen}-repair`);
    assert.match(await findings("#check"), /can be won.*No soft lock/);
    assert.match(await findings("#solve"), /can be won/);

    const rows = "############\r\n#..........#\r\n#..??????..#\r\n#..??????..#\r\n#S.??????.X#\r\n#..??????..#\r\n############\r\n";
    await page.setInputFiles("#open", { name: "room.txt", mimeType: "text/plain", buffer: Buffer.from(`\ufeff${rows}`) });
    await page.getByText("Opened room.txt").waitFor();
    const { width } = await page.locator("#sheet").boundingBox();
    await page.locator("#sheet").click({ position: { x: width / 8, y: width / 8 } });
    assert.equal(await finish(page, "#fill"), "");
    await page.click("#edit");
    assert.match(await page.inputValue("#rows"), /^#{12}\n##\.{9}#\n[^?]*$/);
    await page.close();
  });
}

test("a job can be cancelled, and typing goes on while one ends", async () => {
  const page = await open();
  await ask(page, "puzzle", "levels=1000");
  await page.getByText(/^Working/).waitFor();
  assert.equal(await finish(page, "#cancel"), "Cancelled.");
  await ask(page, "maze", "");
  await page.focus("#settings");
  await finish(page);
  assert.equal(await page.evaluate(() => document.activeElement.id), "settings");
  await page.close();
});

test("a bad setting or file is named, as text, and the level stays", async () => {
  const page = await open();
  await generate(page, "puzzle", "preset=small");
  await ask(page, "puzzle", "width=<b>wide</b>");
  assert.match(await finish(page), /`width` cannot be `<b>wide<\/b>`/);
  await page.setInputFiles("#open", { name: "a.ludo", mimeType: "", buffer: Buffer.from("no pack") });
  await page.getByText(/pack/).and(page.locator("#status")).waitFor();
  assert.ok(await page.isVisible("#screen"));
  await page.close();
});
