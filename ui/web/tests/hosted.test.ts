// Credence inside other people's pages: figures in reveal.js, and a SCORM package on a learning platform.

import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import type { Frame, Page } from "puppeteer-core";
import { credence, folder, laptop, launch, patience, written } from "./browser.ts";

const browser = await launch();
const server = createServer((request, response) => {
  const name = basename(request.url ?? "");
  response.setHeader("Content-Type", name.endsWith(".js") ? "text/javascript" : "text/html");
  response.end(name === "favicon.ico" ? "" : readFileSync(join(folder, name)));
}).listen(0, "127.0.0.1");
after(async () => {
  await browser.close();
  server.close();
});

for (const file of ["reveal.js/dist/reveal.js", "reveal.js/dist/reveal.css", "scorm-again/dist/scorm12.js"]) {
  cpSync(join(import.meta.dirname, "../node_modules", file), join(folder, basename(file)));
}
credence("export", "embed", "-o", "credence.js");

async function open(address: string): Promise<Page> {
  const page = await browser.newPage();
  page.setDefaultTimeout(patience);
  await page.setViewport(laptop);
  await page.goto(address);
  return page;
}

async function frameOf(page: Page, selector: string): Promise<Frame> {
  const frame = await (await page.waitForSelector(selector))?.contentFrame();
  assert(frame);
  return frame;
}

test("figures in reveal.js start when they are seen, answer a script, and leave the deck its keys", async () => {
  const deck = `<!doctype html><link rel="stylesheet" href="reveal.css"><style>input { display: none !important }</style>
<div class="reveal"><div class="slides">
<section><credence-lab id="a" lab="gp" set="noise_sd=0.2" panels="prediction" controls="length_scale"></credence-lab></section>
<section>Two</section><section>Three</section><section>Four</section><section>Five</section>
<section><credence-lab id="b" lab="&lt;img src=x&gt;"></credence-lab></section>
</div></div>
<script src="credence.js"></script><script src="credence.js"></script><script src="reveal.js"></script>
<script>Reveal.initialize({ transition: "none" }); changes = []; addEventListener("change", (event) => changes.push(event.detail));</script>`;
  const page = await open(pathToFileURL(written("deck.html", deck)).href);
  const [address, entries] = [page.url(), await page.evaluate("history.length")];
  const figure = await frameOf(page, "#a >>> iframe");
  await figure.waitForSelector('.plots[aria-busy="false"]');
  assert.equal(await page.$("#b >>> iframe"), null);
  assert.deepEqual(
    await figure.$$eval(".panel, .control", (all) => all.map((each) => (each as HTMLElement).dataset.name)),
    ["prediction", "length_scale"],
  );

  await page.evaluate("a.set({ length_scale: 0.5 })");
  const { results } = (await page.evaluate("a.results([0, 1])")) as { results: { mean: number[] } };
  const expected = JSON.parse(
    credence("eval", "gp", "--set", "noise_sd=0.2", "--set", "length_scale=0.5", "--at", "0,1"),
  ).results.mean as number[];
  assert(results.mean.length === 2 && results.mean.every((mean, i) => Math.abs(mean - expected[i]) < 1e-9));
  assert.match(String(await page.evaluate("a.set({ noise_sd: -1 }).catch((error) => error.message)")), /noise/i);

  // By now the idle figure has ended its worker, and must start another.
  await new Promise((done) => setTimeout(done, 2000));
  await figure.focus("input[type=range]");
  await page.keyboard.press("ArrowRight");
  await page.waitForFunction("changes.at(-1)?.length_scale > 0.5");
  await figure.waitForSelector('.plots[aria-busy="false"]');
  assert.equal(await page.evaluate("Reveal.getIndices().h"), 0);
  await page.keyboard.press("PageDown");
  await page.waitForFunction("Reveal.getIndices().h === 1");

  await page.evaluate("Reveal.slide(5)");
  const faulty = await frameOf(page, "#b >>> iframe");
  assert.match(
    (await (await faulty.waitForSelector("[role=alert]"))?.evaluate((alert) => alert.textContent)) ?? "",
    /attribute lab.*<img src=x>/,
  );
  assert.deepEqual([page.url(), await page.evaluate("history.length")], [address, entries]);
  await page.close();
});

test("a SCORM package reports progress and score, and resumes from the platform's record alone", async () => {
  const choice = (id: string, points: number): string =>
    `[[step]]\nlab = "coin"\nask = { id = "${id}", kind = "choice", prompt = "Which?", choices = ["a", "b"], answer = 2, points = ${points} }\n`;
  written("quiz.credence", `format = 2\ntitle = "A <quiz> & more"\n${choice("one", 1)}${choice("two", 3)}`);
  credence("export", "quiz.credence", "-o", "quiz.zip");
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync(join(folder, "quiz.zip"))))) written(name, bytes);

  const visit = async (record: object): Promise<[Page, Frame]> => {
    written(
      "platform.html",
      `<!doctype html><script src="scorm12.js"></script>
<script>API = new Scorm12API({ logLevel: 5 }); API.loadFromJSON(${JSON.stringify(record)});</script>
<iframe src="index.html" style="width: 1300px; height: 700px"></iframe>`,
    );
    const page = await open(`http://127.0.0.1:${(server.address() as AddressInfo).port}/platform.html`);
    const frame = await frameOf(page, "iframe");
    await frame.waitForSelector(".plot");
    return [page, frame];
  };
  const answerRightly = async (frame: Frame): Promise<void> => {
    await frame.click(".choices label:last-child");
    await frame.click(".question .primary");
  };
  const recordOf = async (page: Page): Promise<object> => {
    await page.evaluate('document.querySelector("iframe").remove()');
    assert.equal(await page.evaluate("API.isTerminated()"), true);
    return (await page.evaluate("({ cmi: { suspend_data: API.cmi.suspend_data } })")) as object;
  };

  const [page, frame] = await visit({});
  const manifest = await page.evaluate(
    (xml) => {
      const parsed = new DOMParser().parseFromString(xml, "text/xml");
      return [parsed.querySelector("title")?.textContent, parsed.querySelector("resource")?.getAttribute("href")];
    },
    readFileSync(join(folder, "imsmanifest.xml"), "utf8"),
  );
  assert.deepEqual(manifest, ["A <quiz> & more", "index.html"]);
  await answerRightly(frame);
  await page.waitForFunction('API.cmi.core.score.raw === "25" && API.cmi.core.lesson_status === "incomplete"');
  await frame.click(".steps button:last-child");
  await page.waitForFunction('API.cmi.core.lesson_location === "2"');
  assert.equal(await frame.$("footer.error"), null);
  const record = await recordOf(page);
  await page.close();

  const [later, resumed] = await visit(record);
  await resumed.waitForSelector('[data-place="step:2"] .choices');
  await answerRightly(resumed);
  await later.waitForFunction('API.cmi.core.score.raw === "100" && API.cmi.core.lesson_status === "completed"');
  await later.close();

  const [another, fresh] = await visit({});
  await fresh.waitForSelector('[data-place="step:1"] .choices');
  await another.waitForFunction('API.cmi.core.score.raw === "0"');
  await another.close();
});
