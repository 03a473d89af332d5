// Every built-in personal sheet is answered from the page's own numbers under several names, and the program marks it.
// The page's core runs here without a browser, since a task needs hundreds of fits. SHEETS=elbo,groups picks lessons.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "esbuild";
import type { Core } from "../src/core.ts";
import type { Command } from "../src/messages.ts";
import type { Control, View, ViewUpdate } from "../src/views.ts";
import { credence, exported, folder, isFirefox, isThorough, written } from "./browser.ts";

const root = join(import.meta.dirname, "../../..");
const names = ["Ada", "Bo", "Élodie", "Chidi", "Dmitri", "Farah", "Gus", "Hana", "Ivo", "Jun"];
/** Lessons whose fits take seconds each get the first few names. */
const slowLessons = ["lost-in-pictures", "medical-images", "method-arena", "knowing-when-to-ask", "drug-discovery"];

await build({
  stdin: {
    contents: 'export * from "./core.ts"; export * from "./packing.ts"; export * from "./picture_archive.ts";',
    resolveDir: join(root, "ui/web/src"),
  },
  bundle: true,
  platform: "node",
  outfile: join(folder, "script.cjs"),
});
const script = createRequire(import.meta.url)(join(folder, "script.cjs"));
// Plots are laid out though nothing is painted, so any width of text will do.
const ruler = { measureText: (text: string) => ({ width: 7 * text.length }) };
Object.assign(globalThis, { document: { createElement: () => ({ getContext: () => ruler }) } });

interface Ask {
  kind: string;
  id: string;
  answer: string;
  points: number;
  step: number;
}

/** An expression that falls to 0 as the comparisons of a task come to hold. */
const shortfallOf = (condition: string): string[] =>
  condition.split("&&").map((part) => {
    const [, left, sign, right] = /(.*?)([<>])=?(.*)/.exec(part) ?? [];
    return `max(0, ${sign === ">" ? "-" : ""}((${left}) - (${right})))`;
  });

/** The lesson, with each prompt quoting the value that it asks about, which a student would work out from the page. */
function withQuotedAnswers(text: string): { quoting: string; asks: Ask[] } {
  const asks: Ask[] = [];
  const steps = text.split(/^(?=\[\[step\]\])/m).map((part, step) => {
    const [before = "", table] = part.split(/^(?=\[step\.ask\])/m);
    if (!table) return part;
    const field = (key: string): string => new RegExp(`^${key} = "?(.*?)"?$`, "m").exec(table)?.[1] ?? "";
    const ask = {
      kind: field("kind"),
      id: field("id"),
      answer: field("answer"),
      points: Number(field("points") || 1),
      step,
    };
    asks.push(ask);
    const values = {
      number: [ask.answer],
      task: [ask.answer, ...(ask.kind === "task" ? shortfallOf(ask.answer) : [])],
    };
    const quoted = (values[ask.kind as keyof typeof values] ?? []).map((value) => `VALUE {${value}:9} END`).join(" ");
    return before + table.replace(/^prompt = ('{3}[^]*?'{3}|"{3}[^]*?"{3}|.*)$/m, `prompt = "Asked. ${quoted}"`);
  });
  return { quoting: steps.join(""), asks };
}

/** The exported page's two cores, joined as its script joins them. */
class HeadlessPage {
  #page!: Core;
  #worker!: Core;
  #jobWaits = false;
  #controls: Control[] = [];

  static async open(address: string): Promise<HeadlessPage> {
    const html = readFileSync(new URL(address), "utf8");
    const part = (id: string): string => new RegExp(`<script id="${id}"[^>]*>([^<]*)`).exec(html)?.[1] ?? "";
    const wasm = await script.unxz(script.fromBase85(part("core")));
    const { pictures = {}, ...content } = JSON.parse(part("content"));
    const opened = new HeadlessPage();
    [opened.#page, opened.#worker] = [await script.Core.load(wasm), await script.Core.load(wasm)];
    const stored = new Map<string, string>();
    opened.#page.listener = {
      jobWaits: () => (opened.#jobWaits = true),
      store: (forTab, key, text) => stored.set(`${forTab}${key}`, text),
      stored: (forTab, key) => stored.get(`${forTab}${key}`) ?? "",
    };
    for (const { command, bytes } of script.pictureParcels(pictures)) opened.#page.send(command, bytes);
    opened.send({ do: "start", content, calm: true });
    opened.#worker.send({ do: "pacing", pace: null, paused: false });
    return opened;
  }

  send(command: Command): Uint8Array {
    return this.#page.send(command).bytes;
  }

  /** Once every fit has ended. */
  view(): View {
    while (this.#jobWaits) {
      this.#jobWaits = false;
      let reply = this.#worker.send<{ wait?: number }>(
        { do: "begin" },
        this.#page.send({ do: "takeJob", on: false }).bytes,
      );
      let last = reply.bytes;
      while (reply.json.wait !== undefined) {
        reply = this.#worker.send({ do: "advance" });
        last = reply.bytes.length > 0 ? reply.bytes : last;
      }
      this.#page.send({ do: "receive" }, last);
    }
    const update = this.#page.send<ViewUpdate>({ do: "view", width: 800, height: 500 }).json;
    this.#controls = update.controls?.flatMap((group) => group.controls) ?? this.#controls;
    return update.view;
  }

  get sliders(): Control[] {
    return this.#controls.filter(({ kind }) => kind === "number");
  }

  /** What the prompt quotes. */
  values(): number[] {
    const words = this.view().step?.words.markdown ?? "";
    return [...words.matchAll(/VALUE (.*?) END/g)].map(([, text = ""]) =>
      Number(text.replace("−", "-").replaceAll(",", "")),
    );
  }

  /** The mean and the band for f as this core draws them, which the open question hides. */
  trueSketch(): unknown {
    const { results } = JSON.parse(
      script.decode(this.#worker.send({ do: "results" }, this.#page.send({ do: "scene" }).bytes).bytes),
    );
    if (!results.mean) return this.#exportedSketch();
    const stroke = (reach: number): number[][][] => [
      results.at.map((x: number, i: number) => [x, results.mean[i] + reach * results.epistemic_sd[i]]),
    ];
    return { mean: stroke(0), band: stroke(1.96) };
  }

  /** For a lab that has no mean among its results: from the program's plot of the page's scene. */
  #exportedSketch(): unknown {
    credence("export", written("scene.credence", script.decode(this.send({ do: "sceneText" }))), "-o", "plot.csv");
    const rows = readFileSync(join(folder, "plot.csv"), "utf8")
      .split("\n")
      .map((line) => line.split(","));
    const stroke = (layer: string, column: string): number[][][] => [
      rows
        .filter((row) => row[0] === "prediction" && row[3] === layer)
        .map((row) => ["x", column].map((name) => Number(row[rows[0]?.indexOf(name) ?? 0]))),
    ];
    return { mean: stroke("mean", "y"), band: stroke("epistemic", "high") };
  }
}

/** Types whole numbers, and then moves one slider at a time in ever finer steps, until the page shows the task as met. */
function solve(page: HeadlessPage): boolean {
  const shortfall = (): number => {
    const [met, ...parts] = page.values();
    return met === 1 ? -1 : parts.reduce((sum, part) => sum + (Number.isNaN(part) ? Infinity : part), 0);
  };
  for (const { name, text } of shortfall() < 0 ? [] : page.sliders) {
    page.send({ do: "set", name, text: String(Math.round(Number(text))) });
    if (shortfall() < 0) return true;
    page.send({ do: "set", name, text });
  }
  let least = shortfall();
  for (const divisions of [4, 16, 64, 256, 16, 64, 256, 64, 256]) {
    for (const { name, steps = 0, position = 0 } of page.sliders) {
      const stride = Math.ceil(steps / divisions);
      const reach = Math.min(divisions, 16);
      let best = position;
      for (let offset = 1; offset <= 2 * reach && least >= 0; offset++) {
        const tried = Math.min(steps, Math.max(0, position + stride * Math.ceil(offset / 2) * (offset % 2 ? 1 : -1)));
        if (Math.abs(tried - position) <= stride * (Math.ceil(offset / 2) - 1)) continue;
        page.send({ do: "slide", name, position: tried });
        const now = shortfall();
        if (now < least) [least, best] = [now, tried];
      }
      if (least < 0) return true;
      page.send({ do: "slide", name, position: best });
      page.view();
    }
  }
  return false;
}

const lessons: string[] =
  process.env.SHEETS?.split(",") ??
  JSON.parse(credence("list", "--json")).lessons.map(({ name }: { name: string }) => name);

for (const lesson of isFirefox ? [] : lessons) {
  test(`${lesson} gives full marks for the page's own numbers`, async () => {
    const { quoting, asks } = withQuotedAnswers(
      readFileSync(join(root, `resources/lessons/${lesson}.credence`), "utf8"),
    );
    const page = await HeadlessPage.open(exported(written("quoting.credence", quoting), "--homework"));
    const [few, many] = isThorough ? [2, names.length] : [1, 3];
    const students = names.slice(0, slowLessons.includes(lesson) ? few : many);
    const unsolved: string[] = [];
    mkdirSync(join(folder, lesson));
    page.send({ do: "goTo", name: "step:1" });
    for (const student of students) {
      page.send({ do: "student", text: student });
      page.send({ do: "confirmName", on: false });
      for (const { kind, id, answer, step } of asks) {
        page.send({ do: "goTo", name: `step:${step}` });
        if (kind === "choice") page.send({ do: "answer", answer: Number(answer) });
        if (kind === "number") {
          // A slide has no live values, so its answer is plain arithmetic, which a student can type as it is.
          const [value = NaN] = page.values();
          page.send({ do: "answer", answer: Number.isNaN(value) ? answer : String(value) });
        }
        if (kind === "sketch") page.send({ do: "answer", answer: page.trueSketch() });
        if (kind === "task" && !solve(page)) unsolved.push(`${student}: ${id}`);
      }
      writeFileSync(
        join(folder, lesson, `${student}.json`),
        page.send({ do: "handIn", time: new Date().toISOString() }),
      );
    }
    assert.deepEqual(unsolved, []);

    credence("mark", lesson, lesson, "-o", "marks.csv");
    const rows = readFileSync(join(folder, "marks.csv"), "utf8").trim().split("\n").slice(1);
    const fullMarks = asks.map(({ kind, points }) => (kind === "text" ? "" : points)).join(",");
    assert.equal(rows.length, students.length);
    for (const row of rows)
      assert(row.replace(/^[^,]*,/, "").startsWith(fullMarks + ","), `${row} is not ${fullMarks}`);
  });
}
