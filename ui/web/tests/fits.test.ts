import assert from "node:assert/strict";
import { after, test } from "node:test";
import { credence, exported, launch, Reader, written } from "./browser.ts";

const browser = await launch();
after(() => browser.close());
const noise = '[data-name="noise_sd"] input[type=text]';
const slider = '[data-name="noise_sd"] input[type=range]';

function figures(reader: Reader): Promise<string> {
  return reader.page.$eval(".metrics", (strip) => strip.textContent);
}

test("an estimated value shows auto until it is set, and again after a reset", async () => {
  const reader = await Reader.open(browser, exported("gp", "--set", "dataset=nile"));
  assert.equal(await reader.text(noise), "auto");
  assert.match(await figures(reader), /Noise/);
  await reader.page.$eval(slider, (input) => input.scrollIntoView({ block: "center" }));
  await reader.drag(await reader.at(slider, 0.3, 0.5), await reader.at(slider, 0.8, 0.5));
  assert(Number(await reader.text(noise)) > 0);
  assert.doesNotMatch(await figures(reader), /Noise/);
  await reader.press("Reset Noise");
  assert.equal(await reader.text(noise), "auto");
  await reader.close();
});

test("a long series has the same evidence as in the program", async () => {
  const rows = Array.from({ length: 12_000 }, (_, i) => `${i},${Math.sin(i / 9) + 0.2 * Math.sin(i * i)}`);
  const table = written("long.csv", ["x,y", ...rows].join("\n"));
  const settings = ["kernel=matern32", "signal_sd=1", "length_scale=20", "noise_sd=0.2"];
  const words = ["gp", "--data", table, ...settings.flatMap((setting) => ["--set", setting])];
  const { results } = JSON.parse(credence("eval", ...words, "--at=1")) as { results: { log_evidence: number } };
  const reader = await Reader.open(browser, exported(...words));
  const shown = /Log evidence\s*(−?[\d,.]+)/.exec(await figures(reader))?.[1] ?? "";
  assert(Math.abs(Number(shown.replace("−", "-").replaceAll(",", "")) - results.log_evidence) < 0.02, shown);
  await reader.close();
});

test("a typed kernel gets its sliders, and a fault shows under its field", async () => {
  const reader = await Reader.open(browser, exported("gp", "--set", "kernel=custom"));
  const field = '[data-name="kernel_formula"]';
  const enter = async (text: string): Promise<void> => {
    await reader.page.$eval(`${field} :is(input, textarea)`, (input) => input.select());
    await reader.page.keyboard.type(text);
    await reader.page.keyboard.press("Enter");
  };
  await enter("exp(-abs(x1 - x2)^power)");
  await reader.page.waitForSelector('[data-name="value_power"] input[type=range]');
  await enter("abs(x1 - x2)");
  await reader.shows(field, "semi-definite");
  await reader.close();
});

test("a model is typed on several lines, and its slider rewrites it", async () => {
  const reader = await Reader.open(browser, exported("model", "--set", "dataset=weighings"));
  const editor = '[data-name="model"] textarea';
  await reader.page.$eval(editor, (input) => input.select());
  await reader.page.keyboard.type("grams ~ normal(m, 2)\nm ~ normal(90, 7)");
  const spread = '[data-name="number_m_sd"] input[type=text]';
  await reader.page.waitForSelector(spread);
  await reader.page.$eval(spread, (input) => input.select());
  await reader.page.keyboard.type("1.5\n");
  await reader.shows(".program .is-number", "1.5");
  assert.equal(await reader.page.$eval(editor, (input) => input.value), "grams ~ normal(m, 2)\nm ~ normal(90, 1.5)");
  await reader.close();
});

test("a valid model is fitted at each key, and no key is lost", async () => {
  const first = "grams ~ normal(m, 2)\nm ~ normal(90, 7)";
  const reader = await Reader.open(browser, exported("model", "--set", "dataset=weighings", "--set", `model=${first}`));
  await reader.page.$eval(".program textarea", (field) => {
    field.focus();
    field.setSelectionRange(field.value.length - 1, field.value.length - 1);
    // The pause for typing then never ends.
    const later = setTimeout;
    Object.assign(window, { setTimeout: (work: () => void, delay = 0) => (delay < 200 ? later(work, delay) : 0) });
  });
  await reader.page.keyboard.type(".25");
  await reader.page.waitForFunction(
    () => document.querySelector<HTMLInputElement>('[data-name="number_m_sd"] input[type=text]')?.value === "7.25",
  );
  await reader.page.keyboard.press("End");
  const comment = " # each of these keys gives a valid model, while the answers to earlier keys arrive";
  await reader.page.keyboard.type(comment, { delay: 5 });
  await reader.settle();
  const text = await reader.page.$eval(".program textarea", (field) => field.value);
  assert.equal(text, first.replace("7)", "7.25)") + comment);
  await reader.close();
});

test("an unfinished model is never lost", async () => {
  const model = "model=grams ~ normal(m, 2)\nm ~ normal(90, 7)";
  const reader = await Reader.open(browser, exported("model", "--set", "dataset=weighings", "--set", model));
  const typed = (): Promise<string> => reader.page.$eval(".program textarea", (field) => field.value);
  await reader.page.$eval(".program textarea", (field) => field.select());
  await reader.page.keyboard.press("Backspace");
  await reader.shows('[data-name="model"]', "The field is empty");
  await reader.page.keyboard.type("grams ~ student_t(");
  await reader.page.keyboard.press("Escape");
  assert.equal(await typed(), "grams ~ student_t(");
  await reader.type('[data-name="number_m_sd"] input[type=text]', "1.5");
  await reader.shows('[data-name="model"]', "Restore the unfinished text");
  assert.match(await typed(), /normal\(90, 1.5\)$/);
  await reader.press("Restore the unfinished text");
  assert.equal(await typed(), "grams ~ student_t(");
  await reader.close();
});

test("only a page whose labels have maths carries the typesetter, and it runs there", async () => {
  const typesets = async (...words: string[]): Promise<boolean> => {
    const reader = await Reader.open(browser, exported(...words));
    const hasRun = await reader.page.evaluate(() => "credenceMaths" in globalThis);
    assert.equal(
      await reader.page.$eval("#content", (content) => content.textContent.includes('"typesetter"')),
      hasRun,
    );
    await reader.close();
    return hasRun;
  };
  assert(await typesets("gp", "--x-label", String.raw`$\frac{\mathbf{w}}{2}$`));
  assert(!(await typesets("kl-divergence")));
});

test("a live value within maths follows its slider", async () => {
  const lesson = written(
    "values.credence",
    String.raw`format = 4
[[step]]
lab = "gp"
controls = ["noise_sd"]
caption = 'It is $\frac{\value{noise_sd:2}}{2}$.'
formula = '\sigma^2 = \value{noise_sd^2:2}'
`,
  );
  const reader = await Reader.open(browser, exported(lesson));
  const shows = (text: string): Promise<unknown> =>
    reader.page.waitForFunction(
      (wanted) =>
        [...document.querySelectorAll(".maths text, .equation text")].map((each) => each.textContent).join(" ") ===
        wanted,
      {},
      text,
    );
  await shows("0.30 0.09");
  await reader.page.$eval(noise, (input) => input.select());
  await reader.page.keyboard.type("0.5\n");
  await shows("0.50 0.25");
  await reader.close();
});
