// Does what a restless reader might, without waiting for answers. MONKEY_ROUNDS, MONKEY_ACTIONS and MONKEY_SEED make a
// longer run, or another.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { KeyInput } from "puppeteer-core";
import { credence, exported, launch, Reader } from "./browser.ts";

const browser = await launch();
after(() => browser.close());
const course = exported("course");
const listed: Record<"labs" | "lessons", { name: string }[]> = JSON.parse(credence("list", "--json"));
const places = [...listed.labs.map(({ name }) => name), ...listed.lessons.map(({ name }) => `${name}:2`)];
const setting = (name: string, usual: number): number => Number(process.env[`MONKEY_${name}`] ?? usual);

const keys: KeyInput[] = [
  "PageDown",
  "PageDown",
  "PageUp",
  "ArrowLeft",
  "ArrowUp",
  "ArrowDown",
  "Delete",
  "Tab",
  "Escape",
  "]",
  "[",
];
const texts = [
  "0",
  "1",
  "-1",
  "0,5",
  "37",
  "1e99",
  "nan",
  "",
  "x",
  "((",
  "1/x",
  "3,3",
  "<b>",
  "$\\frac{",
  "{noise_sd}",
  "[[",
];

type Box = Record<"x" | "y" | "width" | "height", number>;
type Targets = Record<"plots" | "sliders" | "fields" | "buttons", Box[]>;

/** Buttons that ask for a file, or leave for the whole screen, are left alone. */
const targetsOf = (reader: Reader): Promise<Targets> =>
  reader.page.evaluate(() => {
    const boxes = (selector: string): Box[] =>
      [...document.querySelectorAll<HTMLElement>(selector)]
        .filter(
          (element) =>
            !/open|save|menu|present|hand in|load|predict|image|pdf|export|mark/i.test(
              element.ariaLabel ?? element.innerText,
            ),
        )
        .map((element) => element.getBoundingClientRect().toJSON())
        .filter((box) => box.width > 0 && box.top >= 0 && box.bottom <= innerHeight);
    return {
      plots: boxes(".plot canvas"),
      sliders: boxes("input[type=range]"),
      fields: boxes("input[type=text], textarea"),
      buttons: boxes("button, summary, input[type=checkbox], input[type=radio]"),
    };
  });

async function play(reader: Reader, seed: number): Promise<void> {
  let state = seed + 1;
  const below = (count: number): number => Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * count);
  const oneOf = <T>(list: T[]): T => list[below(list.length)];
  const within = (box: Box): [number, number] => [
    Math.round(box.x + below(box.width)),
    Math.round(box.y + below(box.height)),
  ];
  const { mouse, keyboard } = reader.page;
  const drag = async (box: Box): Promise<unknown> =>
    Promise.all([mouse.move(...within(box)), mouse.down(), mouse.move(...within(box)), mouse.up()]);
  const click = (box: Box): Promise<void> => mouse.click(...within(box));
  const type = async (box: Box): Promise<void> => {
    await mouse.click(...within(box), { count: 3 });
    await keyboard.type(oneOf(texts) + "\n");
  };

  let targets = await targetsOf(reader);
  for (let action = 1; action <= setting("ACTIONS", 50); action++) {
    const [boxes, use] = oneOf<[Box[], (box: Box) => Promise<unknown>]>([
      [targets.plots, drag],
      [targets.plots, click],
      [targets.sliders, drag],
      [targets.fields, type],
      [targets.buttons, click],
      [targets.buttons, click],
      [[], click],
      [[], click],
    ]);
    await (boxes.length > 0 ? use(oneOf(boxes)) : keyboard.press(oneOf(keys)));
    if (action % 10 === 0) {
      targets = await targetsOf(reader);
      assert.doesNotMatch(
        await reader.page.evaluate(() => document.body.innerText),
        /\b(NaN|undefined)\b(?!\s+(here|at|for))/,
      );
    }
  }
}

test("nothing breaks under random actions", async () => {
  for (let round = 0; round < setting("ROUNDS", 4); round++) {
    const seed = setting("SEED", 0) + round;
    const place = places[(10 * seed) % places.length];
    console.log(`${place}, seed ${seed}`);
    const reader = await Reader.open(browser, `${course}#${place}`, { width: 1200, height: 700 });
    reader.page.on("dialog", (dialog) => dialog.accept());
    await play(reader, seed);
    // The page must still answer.
    await reader.page.keyboard.press("Escape");
    await reader.goTo("coin");
    await reader.close();
  }
});

test("nothing breaks under random actions in the studio's editor", async () => {
  const studio = exported("studio");
  for (let round = 0; round < setting("ROUNDS", 1); round++) {
    const seed = setting("SEED", 0) + round;
    const lab = ["model", "gp", "glm", "mean"][seed % 4];
    console.log(`The studio with ${lab}, seed ${seed}`);
    const reader = await Reader.openAfresh(browser, `${studio}#${lab}`, { width: 1200, height: 700 });
    reader.page.on("dialog", (dialog) => dialog.accept());
    await reader.press("Add step");
    await play(reader, seed);
    await reader.page.keyboard.press("Escape");
    await reader.goTo("coin");
    await reader.close();
  }
});
