import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as wait } from "node:timers/promises";
import { deflateSync } from "node:zlib";
import type { ElementHandle } from "puppeteer-core";
import { credence, exported, folder, isFirefox, laptop, launch, phone, Reader, written } from "./browser.ts";

const browser = await launch();
after(() => browser.close());
const gp = exported("gp", "--set", "points=3");
const plot = '[data-name="prediction"] .plot';
const noise = '[data-name="noise_sd"] input[type=text]';
const slider = '[data-name="noise_sd"] input[type=range]';
const hashOf = (reader: Reader): Promise<string> => reader.page.evaluate(() => location.hash);

test("a mouse adds, moves and removes points, and each drag is one undo step", async () => {
  const reader = await Reader.open(browser, gp);
  const { mouse } = reader.page;
  const [from, to] = [await reader.at(plot, 0.8, 0.35), await reader.at(plot, 0.9, 0.7)];
  await mouse.click(...from);
  await reader.settle();
  const added = (await reader.rows())[3] ?? [];
  await reader.drag(from, to);
  const moved = (await reader.rows())[3] ?? [];
  assert(moved[0] > added[0] && moved[1] < added[1]);
  await mouse.click(...to, { button: "right" });
  assert.equal((await reader.rows()).length, 3);
  await reader.press("Undo");
  await reader.press("Undo");
  assert.deepEqual((await reader.rows())[3], added);

  await reader.page.$eval(slider, (input) => input.scrollIntoView({ block: "center" }));
  await reader.drag(await reader.at(slider, 0.3, 0.5), await reader.at(slider, 0.95, 0.5));
  assert(Number(await reader.text(noise)) > 0.5);
  await reader.press("Undo");
  assert.equal(await reader.text(noise), "0.3");
  await mouse.move(...from);
  await mouse.wheel({ deltaY: -200 });
  await reader.press("Pin");
  assert.match(await reader.scene(), /zoom\."prediction"\.x[^]*\[pinned\]/);
  await reader.close();
});

test("a finger adds, moves, removes and zooms, on a sharp canvas", async () => {
  const reader = await Reader.open(browser, gp, phone);
  const { touchscreen } = reader.page;
  assert.equal(
    await reader.page.$eval(".plot canvas", (canvas) => (canvas as HTMLCanvasElement).width / canvas.clientWidth),
    3,
  );
  const [x, y] = await reader.at(plot, 0.8, 0.45);
  await touchscreen.tap(x, y);
  await reader.settle();
  const added = (await reader.rows())[3] ?? [];
  let finger = await touchscreen.touchStart(x + 6, y);
  for (const down of [15, 30, 45]) await finger.move(x + 6, y + down);
  await finger.end();
  await reader.settle();
  assert((await reader.rows())[3][1] < added[1] - 0.5);
  finger = await touchscreen.touchStart(x, y + 45);
  await wait(900);
  await finger.end();
  assert.equal((await reader.rows()).length, 3);

  const fingers = [await touchscreen.touchStart(x - 110, y), await touchscreen.touchStart(x - 60, y)];
  for (const apart of [-30, 0, 30]) await fingers[1].move(x + apart, y);
  for (const each of fingers) await each.end();
  assert.match(await reader.scene(), /zoom\."prediction"\.x/);
  await reader.close();
});

test("the keyboard alone sets values, moves the probe and edits points", async () => {
  const reader = await Reader.open(browser, gp);
  const { keyboard } = reader.page;
  const tabTo = async (selector: string): Promise<void> => {
    for (
      let presses = 0;
      !(await reader.page.evaluate((wanted) => document.activeElement?.matches(wanted), selector));
      presses++
    ) {
      assert(presses < 100, selector);
      await keyboard.press("Tab");
    }
  };
  await tabTo(plot);
  const before = await reader.text('[data-name="prediction"] .unseen');
  await keyboard.press("ArrowRight");
  await reader.settle();
  assert.notEqual(await reader.text('[data-name="prediction"] .unseen'), before);
  await tabTo("aside .buttons button:last-child");
  await keyboard.press("Enter");
  await reader.frames();
  await tabTo('[aria-label="New x"]');
  await keyboard.type("1,25");
  await keyboard.press("Tab");
  await keyboard.type("-1\n");
  await keyboard.press("Escape");
  await tabTo(slider);
  await keyboard.press("ArrowRight");
  await reader.frames();
  assert(Number(await reader.text(noise)) > 0.3);
  assert.deepEqual((await reader.rows())[3], [1.25, -1]);
  await reader.type(noise, "minus");
  assert.match(await reader.text("footer"), /noise_sd must be/);
  await reader.close();
});

test("Back, a reload and a shared link give the same picture", async () => {
  const reader = await Reader.open(browser, gp);
  await reader.page.mouse.click(...(await reader.at(plot, 0.8, 0.35)));
  await reader.page.waitForFunction(() => location.hash.includes("scene="));
  const first = await hashOf(reader);
  await reader.type(noise, "0.05");
  await reader.page.waitForFunction((hash) => location.hash !== hash, {}, first);
  const scene = await reader.scene();
  const other = await Reader.open(browser, gp + (await hashOf(reader)));
  assert.equal(await other.scene(), scene);
  await other.close();
  await reader.page.reload();
  await reader.drawn();
  assert.equal(await reader.scene(), scene);
  await reader.page.evaluate(() => history.back());
  await reader.page.waitForFunction(
    (field) => document.querySelector<HTMLInputElement>(field)?.value === "0.3",
    {},
    noise,
  );
  assert.equal((await reader.rows()).length, 4);
  await reader.close();
});

test("a link that is followed while an edit waits to be written is not lost", async () => {
  const reader = await Reader.open(browser, gp);
  // A busy page hears of the move late.
  await reader.page.evaluate(() => history.pushState(null, "", "#gp&theme=dark"));
  await reader.type(noise, "0.05");
  await new Promise((done) => setTimeout(done, 1000));
  assert.equal(await hashOf(reader), "#gp&theme=dark");
  await reader.page.evaluate(() => dispatchEvent(new HashChangeEvent("hashchange")));
  await reader.page.waitForFunction(() => document.documentElement.style.colorScheme === "dark");
  await reader.type(noise, "0.07");
  await reader.page.waitForFunction(() => location.hash.startsWith("#gp&theme=dark&scene="));
  await reader.close();
});

test("a damaged or hostile address gives the page's own start and a notice", async () => {
  const packed = (text: string): string => "gp&scene=" + deflateSync(text).toString("base64url");
  const scene = 'format = 1\nlab = "gp"\n';
  const addresses = [
    "nowhere",
    "bnn",
    "gp:7",
    "gp&scene=%%%",
    packed(scene).slice(0, -9),
    packed(" ".repeat(3e7)),
    packed(scene + "parameters.points = 1e9"),
    packed(scene + "parameters.'<img src=x>' = 1"),
    packed('format = 1\nlab = "kl"'),
  ];
  const reader = await Reader.open(browser, gp);
  const start = await reader.scene();
  for (const address of addresses) {
    await reader.type(noise, "0.7");
    await reader.page.waitForFunction(
      () => location.hash.includes("scene=") && !document.querySelector(".message.error"),
    );
    await reader.page.evaluate((hash) => (location.hash = hash), address);
    await reader.page.waitForSelector(".message.error");
    assert.equal(await reader.scene(), start, address);
  }
  await reader.close();
});

test("new rows get the predictions that the program gives them, under a likelihood of counts", async () => {
  const counts = ["gp", "--set", "likelihood=poisson"];
  const reader = await Reader.open(browser, exported(...counts));
  await reader.press("Back to the start");
  const rows = written("new.csv", "name;x\nfirst;0,25\nsecond;\n");
  const picker = (await reader.page.$("#new-rows")) as ElementHandle<HTMLInputElement>;
  await picker.evaluate((input) => (input.click = () => undefined));
  const saved = await reader.saved("Menu", "Predict new rows…", () => picker.uploadFile(rows));
  credence("predict", ...counts, "--new", rows, "-o", "answers.csv");
  const rounded = (text: Buffer) => String(text).replace(/\d+\.\d{7,}/g, (number) => Number(number).toFixed(5));
  assert.equal(rounded(saved), rounded(readFileSync(join(folder, "answers.csv"))));
  assert.match(String(saved), /^first,"0,25",\d.*\nsecond,,,,,,$/m);
  await reader.close();
});

test("a formula is completed and clicked together, shows its fault in place, and travels as a program", async () => {
  const reader = await Reader.open(browser, exported("glm", "--set", "samples=100"));
  await reader.page.focus(".formula textarea");
  await reader.page.$eval(".formula textarea", (field) => (field as HTMLTextAreaElement).select());
  await reader.page.keyboard.type("score ~ ab");
  await reader.shows(".formula .message", "Unknown column");
  assert.deepEqual(await reader.barriers(), []);
  await reader.page.keyboard.press("Tab");
  await reader.press("Group");
  await reader.press("school");
  await reader.settle();
  const model = "score ~ absences + (1 | school)";
  assert((await reader.scene()).includes(`model = "${model}"`));
  credence("export", "glm", "--set", `model=${model}`, "-o", "model.stan");
  assert.equal(
    String(await reader.saved("Menu", "Export a Stan program")),
    readFileSync(join(folder, "model.stan"), "utf8"),
  );
  const downloads = await reader.page.evaluateHandle(() => {
    const names: string[] = [];
    HTMLAnchorElement.prototype.click = function () {
      names.push(this.download);
    };
    return names;
  });
  for (const [entry, count] of [
    ["Export a Stan program", 2],
    ["Export a PyMC script", 3],
  ] as const) {
    await reader.press("Menu");
    await reader.press(entry);
    await reader.page.waitForFunction((names, wanted) => names.length === wanted, {}, downloads, count);
  }
  assert.deepEqual(await downloads.jsonValue(), ["glm-stan.stan", "glm-stan.data.json", "glm-pymc.py"]);
  await reader.close();
});

test("the reader's table loads, and its words stay text in the page and in a saved panel", async () => {
  const reader = await Reader.open(browser, gp);
  const name = "</text><script>&";
  await (
    await reader.page.$("input[type=file]")
  )?.uploadFile(written("t.csv", `Title\n\nZeit;${name}\n1;2,5\n2;-9\n3;4,5\n4;4\n`));
  await reader.page.waitForSelector(".message.sound");
  assert.match(await reader.text("dialog .message"), /4 rows.*-9 in “Missing”/);
  assert.deepEqual(await reader.barriers(), []);
  await reader.type("[name=missing]", "-9");
  await reader.shows(".message.sound", "3 rows");
  await reader.acceptPreview();
  await reader.settle();
  assert.deepEqual(await reader.rows(), [
    [1, 2.5],
    [3, 4.5],
    [4, 4],
  ]);
  const svg = String(await reader.saved("Layers and saving: Prediction, with estimated scales", "Save as SVG"));
  const texts = await reader.page.evaluate(
    (xml) =>
      [...new DOMParser().parseFromString(xml, "image/svg+xml").querySelectorAll("text")].map(
        (text) => text.textContent,
      ),
    svg,
  );
  assert(texts.includes(name) && texts.includes("Zeit"));
  const png = await reader.saved("Layers and saving: Prediction, with estimated scales", "Save as PNG");
  assert.deepEqual([String(png.subarray(1, 4)), png.readUInt32BE(16)], ["PNG", 1920]);
  await reader.close();
});

test("a teacher's lesson asks, takes a sketch, and presents", async () => {
  const hostile = "</script><img src=x onerror=alert(1)> <!-- ![a](https://elsewhere.invalid/a.png) {{{{still}}}}";
  written(
    "mine.credence",
    `format = 1\ntitle = "</title>{{content}}"\n[[step]]\nlab = "gp"\nquestion = "Sketch it."\ncaption = "${hostile} **{noise_sd}**"\n` +
      '[[step]]\nlab = "coin"\ncaption = "Second"\ncontrols = ["prior_alpha"]\n',
  );
  const reader = await Reader.open(browser, exported("mine.credence"));
  assert.equal(await reader.text("h1"), "</title>{{content}}");
  await reader.drag(await reader.at(plot, 0.15, 0.5), await reader.at(plot, 0.95, 0.5));
  await reader.press("Reveal");
  assert.match(await reader.text(".caption"), /^<\/script><img src=x onerror=alert\(1\)> <!--\s+\{\{still\}\} 0\.3$/);
  assert.match(await reader.text(".feedback"), /^Your sketch/);
  await reader.press("Present");
  await reader.page.keyboard.press("ArrowRight");
  await reader.page.waitForSelector('.presenting[data-place="step:2"] [data-name="prior_alpha"]');
  await reader.page.keyboard.press("b");
  await reader.page.waitForSelector(".stage.blank");
  await reader.close();
});

test("small multiples are live, and can be rearranged", async () => {
  const reader = await Reader.open(browser, exported("gp", "--across", "seen=1,3"));
  const before = await reader.picture();
  await reader.type(noise, "0.9");
  await reader.settle();
  assert.notEqual(await reader.picture(), before);
  await reader.press("Menu");
  await reader.press("Arrange the figure…");
  await reader.type('[name="down"]', "length_scale=0.1,0.5");
  await reader.page.waitForSelector('[data-name="prediction.4"]');
  await reader.close();
});

test("a formula shows its live values, and lights its marks", async () => {
  const reader = await Reader.open(
    browser,
    exported(join(import.meta.dirname, "../../../tests/fixtures/tour.credence:5")),
  );
  await reader.shows(".term", "0.09");
  const before = await reader.picture();
  await reader.page.hover(".term rect");
  await reader.frames();
  assert.notEqual(await reader.picture(), before);
  await reader.close();
});

test("training plays, pauses and steps, and learning is one undo step", async () => {
  const reader = await Reader.open(browser, exported("bnn", "--set", "steps=3000"));
  await reader.press("Pause");
  await wait(300);
  const paused = await reader.text(".count");
  await reader.press("One step on");
  await reader.page.waitForFunction((count) => document.querySelector(".count")?.textContent !== count, {}, paused);
  await reader.press("On to the end");
  await reader.shows(".count", "3,000 of 3,000");
  await reader.close();

  const learner = await Reader.open(browser, exported("gp"));
  await learner.press("Maximise the evidence");
  await learner.page.waitForSelector('[aria-label="Undo"][aria-disabled="false"]');
  await learner.settle();
  const best = JSON.parse(credence("eval", "gp", "--set", "optimize=true")).parameters.noise_sd;
  assert(Math.abs(Number(await learner.text(noise)) / best - 1) < 2e-3);
  await learner.close();
});

test("the newest edit wins over a long fit, and a lack of memory is said and overcome", async () => {
  const limited = isFirefox ? browser : await launch(["--js-flags=--wasm-max-mem-pages=4000"]);
  const denseKernel = "rq * periodic"; // its state is too large for the linear-time solver
  const reader = await Reader.open(limited, exported("gp", "--set", `kernel=${denseKernel}`));
  const points = '[data-name="points"] input[type=text]';
  await reader.type(points, "2999");
  await reader.shows(".outdated", "Computing");
  await reader.type(points, "5");
  await reader.settle();
  assert.equal(await reader.text(".count"), "5 of 5 points");
  if (!isFirefox) {
    await reader.page.evaluate(
      (hash) => (location.hash = hash),
      "gp&scene=" +
        deflateSync(`format = 1\nlab = "gp"\nparameters = { points = 9000, kernel = "${denseKernel}" }`).toString(
          "base64url",
        ),
    );
    await reader.shows(".outdated", "more memory");
    await reader.press("Undo");
    await reader.drawn();
  }
  await reader.close();
  if (!isFirefox) await limited.close();
});

test("it fills a frame on a static host, and shows a still picture without WebAssembly", async () => {
  const page = readFileSync(new URL(gp));
  const server = createServer((request, response) => {
    response.setHeader("Content-Type", "text/html");
    response.end(
      request.url === "/gp.html"
        ? page
        : '<!doctype html><link rel="icon" href="data:,"><iframe src="gp.html" width="900" height="500" sandbox="allow-scripts"></iframe>',
    );
  }).listen(0, "127.0.0.1");
  await new Promise((done) => server.once("listening", done));
  const reader = new Reader(await browser.newPage());
  await reader.page.setViewport(laptop);
  await reader.page
    .goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/index.html`)
    .finally(() => server.unref());
  const frame = await (await reader.page.$("iframe"))?.contentFrame();
  await frame?.waitForSelector(".plot canvas");
  assert.deepEqual(
    await frame?.$eval(".page", ({ clientWidth, clientHeight }) => [clientWidth, clientHeight]),
    [900, 500],
  );

  await reader.page.evaluateOnNewDocument(() => Reflect.deleteProperty(globalThis, "WebAssembly"));
  await reader.page.goto(gp);
  await reader.page.waitForSelector("#still img", { visible: true });
  assert.match(await reader.text("#why"), /no WebAssembly/);
  assert.equal(await reader.page.$eval("#still img", (image) => (image as HTMLImageElement).naturalWidth), 800);
  await reader.close();
});
