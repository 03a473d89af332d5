import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { strToU8, unzipSync, zipSync, zlibSync } from "fflate";
import { credence, exported, folder, isFirefox, launch, pickFolder, Reader, written } from "./browser.ts";

const browser = await launch();
after(() => browser.close());
const studio = exported("studio");

const stepsOf = (reader: Reader): Promise<string[]> =>
  reader.page.$$eval(".step-list button", (all) => all.map((each) => each.textContent));
const kept = (reader: Reader): Promise<unknown> => reader.shows(".editor-storage", "is kept");

async function write(reader: Reader, field: string, text: string): Promise<void> {
  await reader.page.type(`.editor [name=${field}]`, text);
  await reader.frames();
}

async function choose(reader: Reader, entry: string): Promise<void> {
  await reader.press("Menu");
  await reader.press(entry);
}

async function upload(reader: Reader, selector: string, path: string): Promise<void> {
  await (await reader.page.$(`input${selector}`))?.uploadFile(path);
}

test("a lecturer writes homework, two students answer it, and the studio's totals are the program's", async () => {
  const lecturer = await Reader.openAfresh(browser, `${studio}#mean`);
  const { page } = lecturer;
  await lecturer.press("Add step");
  await page.click(".step-list button");
  await lecturer.frames();
  await write(lecturer, "step_caption", "With $\\sigma^2$ at {Noise");
  await page.keyboard.press("Enter");
  await page.waitForSelector(".caption svg.maths path");
  assert.equal(
    await page.$eval("[name=step_caption]", (field) => (field as HTMLTextAreaElement).value),
    "With $\\sigma^2$ at {noise_sd}",
  );
  await lecturer.press("Question");
  await page.select("[name=ask_kind]", "number");
  await lecturer.frames();
  await write(lecturer, "ask_prompt", "Twice the noise, $2\\sigma$?");
  await write(lecturer, "ask_answer", "2 * noise_sd");
  await lecturer.press("Add slide");
  await write(lecturer, "step_text", "Think </script><b>twice</b>.");
  await lecturer.press("Question");
  await page.select("[name=ask_kind]", "text");
  await lecturer.frames();
  await write(lecturer, "ask_prompt", "Why?");
  await lecturer.press("Lesson");
  await write(lecturer, "lesson_title", "Week 1");

  await lecturer.press("Copy steps…");
  await page.select("dialog select", "gaussian-mean");
  await lecturer.frames();
  await page.click(".source-steps label:nth-child(2)");
  await lecturer.press("Copy");
  const copied = (await stepsOf(lecturer))[2].slice(3);
  await page.mouse.move(...(await lecturer.at(".step-list li:nth-child(3)", 0.3, 0.5)));
  await page.mouse.down();
  await page.mouse.move(...(await lecturer.at(".step-list li", 0.3, 0.3)), { steps: 4 });
  await page.mouse.up();
  await lecturer.frames();
  assert.equal((await stepsOf(lecturer))[0], `1. ${copied}`);
  assert.deepEqual(await lecturer.barriers(), []);

  await choose(lecturer, "Check the lesson…");
  await page.waitForFunction(() => !document.querySelector("dialog .lines")?.textContent.includes("Fitting"));
  const verdict = await lecturer.text("dialog .lines");
  await lecturer.press("Close");
  const lesson = String(await lecturer.saved(null, "Save…"));
  written("week.credence", lesson);
  assert.equal(
    verdict,
    credence("check", "week.credence")
      .trim()
      .replace(/^'?week.credence'?: /, ""),
  );

  const sheet = pathToFileURL(written("sheet.html", String(await lecturer.saved("Menu", "Export as homework…")))).href;
  assert.doesNotMatch(readFileSync(new URL(sheet), "utf8"), /2 \* noise_sd/);
  const noise = Number(/^noise_sd = (\S+)/m.exec(lesson.slice(lesson.indexOf("With $")))?.[1]);
  const handIns: Record<string, string> = {};
  for (const [name, factor] of [
    ["Ada King", 2],
    ["<i>Bo</i>", 3],
  ] as const) {
    const student = await Reader.openAfresh(browser, sheet);
    await student.page.waitForSelector("main svg:is(.maths, .equation) path[d^=M]");
    await student.type('[aria-label="Your name"]', name);
    await student.goTo("step:2");
    await student.type('[aria-label="Your answer"]', String(factor * noise));
    await student.goTo("step:3");
    assert.match(await student.text(".caption"), /Think <\/script><b>twice/);
    await student.type('[aria-label="Your answer"]', `<img src=x> ${factor}`);
    handIns[`${factor}.json`] = String(await student.saved(null, "Hand in"));
    await student.close();
  }

  await pickFolder(page, "#hand-ins", handIns);
  await page.waitForSelector(".marks");
  await lecturer.press("q2 (written)");
  await page.waitForSelector('[aria-label="The score of Ada King"]');
  await page.type('[aria-label="The score of Ada King"]', "0.5");
  await lecturer.shows(".marks-message", "kept in this browser");
  assert.deepEqual(await lecturer.barriers(), []);
  await lecturer.press("Close");
  await pickFolder(page, "#hand-ins", handIns);
  await page.waitForSelector(".marks");
  const marks = String(await lecturer.saved(null, "Save as CSV"));
  handIns["written-scores.json"] = String(await lecturer.saved(null, "Save the scores"));
  mkdirSync(join(folder, "in"));
  for (const [name, text] of Object.entries(handIns)) written(`in/${name}`, text);
  credence("mark", "week.credence", "in", "-o", "marks.csv");
  assert.equal(marks, readFileSync(join(folder, "marks.csv"), "utf8"));
  assert.match(await lecturer.text(".marks tbody"), /^<i>Bo<\/i>0.*Ada King1\.5/);

  const roster = written("roster.csv", "Full name,Week 1\nAda King,\nCy,\n");
  const filled = await lecturer.saved(null, "The class", () =>
    upload(lecturer, '[accept^=".csv,.tsv,.txt"]:is(dialog *)', roster),
  );
  assert.equal(String(filled), "Full name,Week 1\nAda King,1.5\nCy,\n");
  await lecturer.close();
});

/** The workers get no more messages until the returned function is called, as on a very busy computer. */
async function holdUpWorkers(reader: Reader): Promise<() => Promise<void>> {
  const release = await reader.page.evaluateHandle(() => {
    const post = Worker.prototype.postMessage;
    const held: (() => void)[] = [];
    Worker.prototype.postMessage = function (message: unknown) {
      held.push(() => post.call(this, message));
    };
    return () => {
      Worker.prototype.postMessage = post;
      held.forEach((send) => send());
    };
  });
  return () => release.evaluate((call) => call());
}

test("a score is kept whole when the marks are closed before the worker has answered", async () => {
  const ask = 'ask = { id = "why", kind = "text", prompt = "Why?" }';
  const lesson = written("essay.credence", `format = 4\ntitle = "Essay"\n[[step]]\ntitle = "One"\n${ask}\n`);
  const student = await Reader.openAfresh(browser, exported(lesson, "--homework"));
  await student.type('[aria-label="Your name"]', "Ada");
  await student.type('[aria-label="Your answer"]', "Because.");
  const handIns = { "ada.json": String(await student.saved(null, "Hand in")) };
  await student.close();

  const lecturer = await Reader.openAfresh(browser, studio);
  const { page } = lecturer;
  const score = '[aria-label="The score of Ada"]';
  const openScores = async (): Promise<void> => {
    await pickFolder(page, "#hand-ins", handIns);
    await page.waitForSelector(".marks");
    await lecturer.press("why (written)");
    await page.waitForSelector(score);
  };
  await upload(lecturer, "#file", lesson);
  await lecturer.shows(".slide", "One");
  await openScores();
  await page.type(score, "0");
  await lecturer.shows(".marks-message", "kept in this browser");
  const release = await holdUpWorkers(lecturer);
  await page.keyboard.type(".75");
  await lecturer.press("Close");
  await page.waitForSelector("dialog", { hidden: true });
  await lecturer.frames();
  await release();
  await openScores();
  assert.equal(await lecturer.text(score), "0.75");

  // The first key of the refused score is an allowed score by itself. Neither replaces the finished one.
  for (const typed of ["0.25", "15"]) {
    await page.click(score, { count: 3 });
    await page.keyboard.type(typed);
    await page.keyboard.press("Enter");
  }
  await lecturer.shows(".marks-message", "keeps its score of 0.25");
  await lecturer.press("Close");
  await openScores();
  assert.equal(await lecturer.text(score), "0.25");
  await lecturer.close();
});

test("a draft survives a reload, follows a second tab, and is kept twice if both change it", async () => {
  const context = await browser.createBrowserContext();
  const first = await Reader.open(context, studio);
  await first.press("Add slide");
  await write(first, "step_title", "One");
  await kept(first);
  await first.page.waitForFunction(() => location.hash.startsWith("#step:1"));
  await first.page.reload();
  await first.shows(".slide", "One");

  const second = await Reader.open(context, studio);
  await write(second, "step_title", " and two");
  await kept(second);
  await first.page.bringToFront();
  await first.page.evaluate(() => dispatchEvent(new Event("focus")));
  await first.shows(".slide", "and two");

  // Two windows side by side can both be typed in before either hears of the other.
  await second.page.evaluateOnNewDocument(() => {
    const listen = EventTarget.prototype.addEventListener;
    EventTarget.prototype.addEventListener = function (this: EventTarget | undefined, name, ...rest) {
      if (name !== "focus" && name !== "visibilitychange") listen.call(this ?? window, name, ...rest);
    };
  });
  await second.page.bringToFront();
  await second.page.reload();
  await kept(second);
  await first.page.bringToFront();
  await write(first, "step_text", "Left");
  await kept(first);
  await second.page.bringToFront();
  await write(second, "step_text", "Right");
  await second.shows("footer", "both versions are kept");
  await kept(second);
  await choose(second, "Open a draft…");
  await second.page.waitForSelector("dialog .entry");
  await second.page.click("dialog .entry:not([aria-current])");
  await second.shows(".slide", "Left");
  await kept(second);
  await second.close();
  await first.close();
});

test("a full storage is named while the lesson can still be saved", async () => {
  const reader = await Reader.openAfresh(browser, studio);
  await reader.page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await reader.press("Add slide");
  await write(reader, "step_title", "Precious");
  await reader.shows("[role=alert]", "storage is full");
  assert.match(String(await reader.saved(null, "Save…")), /Precious/);
  await reader.close();
});

test("a pasted image is shrunk, a damaged file loses nothing, and a file's pictures stay shapes", async () => {
  const reader = await Reader.openAfresh(browser, studio);
  await reader.press("Add slide");
  await reader.page.$eval("[name=step_text]", async (field) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 3200, height: 100 });
    const png = await new Promise<Blob | null>((done) => canvas.toBlob(done));
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([png ?? ""], "a.png", { type: "image/png" }));
    field.dispatchEvent(Object.assign(new Event("paste", { bubbles: true, cancelable: true }), { clipboardData }));
  });
  await reader.page.waitForFunction(
    () => document.querySelector<HTMLImageElement>(".image-slide img")?.naturalWidth === 1600,
  );
  await upload(reader, "#file", written("torn.credence", "format = 1\n[[step]]\nlab = 'kl'\ncontrols = 3\n"));
  await reader.shows("footer.error", "torn.credence");
  assert.equal((await stepsOf(reader)).length, 1);

  await write(reader, "step_text", "$x$");
  await reader.page.waitForSelector(".caption svg.maths");
  const svg =
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><script>alert(1)</script><rect onclick="alert(1)" width="7" height="7"/></svg>';
  const packed = Buffer.concat([Buffer.of(0, 0, 0, svg.length), zlibSync(strToU8(svg))]).toString("base64");
  const hostile = String(await reader.saved(null, "Save…")).replace(/^svg = ".*"/m, `svg = "${packed}"`);
  await upload(reader, "#file", written("hostile.credence", hostile));
  await reader.page.waitForSelector('.caption svg rect[width="7"]');
  assert.doesNotMatch(await reader.page.$eval(".caption", (caption) => caption.innerHTML), /alert/);
  await kept(reader);
  await reader.close();
});

test("a lesson of an earlier format shows its maths, and a handout has every step and the answers", async () => {
  const reader = await Reader.openAfresh(browser, studio);
  await upload(reader, "#file", join(import.meta.dirname, "../../../tests/fixtures/format-2/lesson.credence"));
  await reader.page.waitForSelector(".caption svg.maths path[d^=M]");
  await choose(reader, "Print a handout…");
  await reader.page.waitForSelector("dialog .primary:enabled");
  assert.match(await reader.text(".handout"), /1\..*6\..*Answers.*SECRET sum/s);
  if (!isFirefox) {
    await reader.page.pdf({ path: join(folder, "handout.pdf") });
    const pages = execFileSync("pdftotext", [join(folder, "handout.pdf"), "-"], { encoding: "utf8" }).split("\f");
    assert(pages.length > 2 && pages.join().includes("SECRET sum") && !pages.join().includes("Add slide"));
  }
  await reader.press("Close");
  const files = unzipSync(await reader.saved("Menu", "Export as a SCORM package…"));
  assert.deepEqual(Object.keys(files).sort(), ["imsmanifest.xml", "index.html"]);
  await reader.close();
});

test("a workbook gives the rows that the program reads, and a damaged one is named", async () => {
  const link = (kind: string, target: string): string =>
    `<Relationships><Relationship Id="r1" Type="http://x/${kind}" Target="${target}"/></Relationships>`;
  const words = (text: string): string => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
  const rows = [1, 2, 4, 5].map((x) => `<row><c><v>${x}</v></c><c><v>${x * x}.5</v></c></row>`);
  const parts = {
    "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
    "xl/_rels/workbook.xml.rels": link("worksheet", "one.xml"),
    "xl/workbook.xml": '<workbook xmlns:r="r"><sheets><sheet name="One" r:id="r1"/></sheets></workbook>',
    "xl/one.xml": `<worksheet><sheetData><row>${words("a &amp; é")}${words("b")}</row>${rows.join("")}</sheetData></worksheet>`,
  };
  const zipped = (texts: Record<string, string>): Uint8Array =>
    zipSync(Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, strToU8(text)])));
  const reader = await Reader.openAfresh(browser, `${studio}#linear`);
  await upload(reader, "#file", written("torn.xlsx", zipped({ ...parts, "xl/one.xml": "<worksheet><row>" })));
  await reader.shows("dialog .error", "torn.xlsx");
  await reader.press("Close");
  await upload(reader, "#file", written("table.xlsx", zipped(parts)));
  await reader.acceptPreview();
  assert.deepEqual(await reader.rows(), [
    [1, 1.5],
    [2, 4.5],
    [4, 16.5],
    [5, 25.5],
  ]);
  assert.match(await reader.scene(), /a & é/);
  assert.deepEqual(
    JSON.parse(String(await reader.saved("Menu", "Save the results as JSON"))).results.log_evidence.toFixed(4),
    JSON.parse(credence("eval", "linear", "--data", "table.xlsx")).results.log_evidence.toFixed(4),
  );
  await reader.close();
});

test("a listing is coloured and copied, a shuffled choice is judged, and the notebook is the program's", async () => {
  const code = "for x_1 in [2]:\n    print('<b>')";
  const path = written(
    "code.credence",
    `format = 4\n[[step]]\nlab = "kl"\ncaption = "At {q_mean}, $x^2$."\ncode = ${JSON.stringify(code)}\n[step.ask]\nid = "a"\n` +
      `kind = "choice"\nprompt = "Which?"\nchoices = ["a", "b", "c", "d", "e", "f"]\nanswer = 2\n`,
  );
  const reader = await Reader.openAfresh(browser, studio);
  const { page } = reader;
  await upload(reader, "#file", path);
  await page.waitForSelector(".caption .listing .is-keyword");
  assert.equal(await page.$eval(".caption .listing", (listing) => listing.textContent), code);
  const shown = await page.$$eval(".choices label", (labels) => labels.map((label) => label.textContent).join(""));
  assert.notEqual(shown, "abcdef");
  await page.click(`.choices label:nth-child(${shown.indexOf("b") + 1})`);
  await reader.press("Check");
  await reader.shows(".feedback", "Right.");
  await page.evaluate(() => {
    navigator.clipboard.writeText = async (text) => void (document.body.dataset.copied = text);
  });
  await reader.press("Copy code");
  assert.equal(await page.evaluate(() => document.body.dataset.copied), `${code}\n`);

  await choose(reader, "Export as a Jupyter notebook…");
  await page.waitForSelector("dialog .primary:enabled");
  const notebook = String(await reader.saved(null, "Save"));
  credence("export", path, "-o", "code.ipynb");
  const withoutImages = (text: string): string => text.replaceAll(/"iVBOR[^"]{2000,}"/g, "PNG");
  assert.equal(withoutImages(notebook), withoutImages(readFileSync(join(folder, "code.ipynb"), "utf8")));
  assert.match(withoutImages(notebook), /PNG/);
  await reader.close();
});

test("a clicker brings the end of a long slide, and of a derivation, into sight", async () => {
  const code = Array.from({ length: 30 }, (_, line) => `x = ${line}`).join("\\n");
  const why = '{ maths = "\\\\frac{a}{b}", because = "A reason." },'.repeat(9);
  const lesson = written("long.credence", `format = 4\n[[step]]\ntitle = "Long"\ncode = "${code}"\nwhy = [${why}]\n`);
  const reader = await Reader.openAfresh(browser, exported(lesson));
  const { page } = reader;
  const endIsInSight = (selector: string): Promise<unknown> =>
    page.waitForFunction(
      (found) => (document.querySelector(found)?.getBoundingClientRect().bottom ?? Infinity) <= innerHeight + 1,
      {},
      selector,
    );
  await reader.press("Present");
  await endIsInSight(".presenting .caption .listing");
  for (let line = 0; line < 9; line++) await page.keyboard.press("PageDown");
  await endIsInSight(".derivation > div:nth-child(9) svg");
  await reader.close();
});

test("a presenter jumps by number and from the overview", async () => {
  const reader = await Reader.openAfresh(browser, `${studio}#bayes-rule:1`);
  const { keyboard } = reader.page;
  await reader.press("Present");
  await keyboard.type("4\n");
  await reader.page.waitForSelector('[data-place="bayes-rule:4"]');
  await keyboard.press("o");
  await reader.page.waitForSelector(".overview");
  await reader.page.click(".overview button:nth-child(2)");
  await reader.page.waitForSelector('[data-place="bayes-rule:2"]');
  await reader.close();
});
