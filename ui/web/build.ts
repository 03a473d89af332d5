// Joins the compiled core, the script, the style, the typeface, the notices and the source into runtime.html.
// `./run web` calls it with the build folder. The program fills in the rest as it exports a page.

import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const here = import.meta.dirname;
const root = join(here, "../..");
const folder = process.argv[2] ?? ".";
const text = (...path: string[]): string => readFileSync(join(...path), "utf8");

/** Inter, cut down to Latin, Greek and mathematics. Other scripts come from the reader's own fonts. */
function fontFace(name: string, weight: number): string {
  const path = join(folder, `${name}.woff2`);
  const letters = "20-17F,2C6-2DC,300-30A,391-3C9,1D40-1D6A,2010-2044,2070-209C,20AC,2113,2190-2193,2202-2265,25B8";
  if (!existsSync(path)) {
    const cut = [`--unicodes=${letters}`, "--layout-features=kern,mark,tnum", "--no-hinting", "--flavor=woff2"];
    execFileSync("pyftsubset", [join(folder, `tools/fonts/${name}.ttf`), ...cut, `--output-file=${path}`]);
  }
  const data = readFileSync(path).toString("base64");
  return `@font-face{font-family:Inter;font-weight:${weight};src:url(data:font/woff2;base64,${data})}`;
}

function noticesOf(inputs: string[]): string {
  const packages = new Set(inputs.flatMap((path) => /node_modules\/([^/]+)/.exec(path)?.[1] ?? []));
  const byLicence = new Map<string, string[]>();
  for (const name of [...packages].sort()) {
    const place = join(here, "node_modules", name);
    const file = readdirSync(place).find((each) => /^licen[cs]e/i.test(each));
    if (!file && text(here, "notices.txt").includes(name)) continue;
    const licence = text(place, file ?? "LICENSE");
    byLicence.set(licence, [...(byLicence.get(licence) ?? []), name]);
  }
  const bundled = [...byLicence].map(([licence, names]) => `${names.join(", ")}\n\n${licence}`);
  return [text(here, "notices.txt"), text(root, "resources/data/README.md"), ...bundled, text(root, "LICENSE")].join(
    `\n${"-".repeat(40)}\n\n`,
  );
}

/** All that `./run web` needs to build the page again. */
function source(): Buffer {
  const parts = [
    "CMakeLists.txt",
    "LICENSE",
    "run",
    "dependencies.sh",
    "app/linux/processors.cmake",
    "core",
    "ui/web",
    "ui/maths",
    "resources/data",
    "resources/package/credence.svg",
  ];
  const steady = ["--sort=name", "--mtime=@0", "--owner=0", "--group=0", "--numeric-owner", "--exclude=node_modules"];
  // The sets of images are no part of the runtime: the program adds them to the pages that use them.
  const unneeded = ["--exclude=ui/web/tests", "--exclude=*.npz"];
  return execFileSync("tar", ["-C", root, ...steady, ...unneeded, "-cJ", ...parts], {
    env: { ...process.env, XZ_OPT: "--lzma2=preset=6e,pb=0" },
    maxBuffer: Infinity,
  });
}

const bundle = await build({
  absWorkingDir: here,
  entryPoints: { main: "src/main.tsx", style: "src/style.css", embedder: "src/figure/embedder.ts" },
  outdir: folder,
  bundle: true,
  minify: true,
  target: ["chrome95", "firefox113", "safari16.4"],
  conditions: ["worker"], // the workers run this script too, and have no document
  legalComments: "none",
  metafile: true,
  write: false,
});
const output = (ending: string): string => bundle.outputFiles.find((file) => file.path.endsWith(ending))?.text ?? "";
const packed = (bytes: string | Buffer): string => gzipSync(bytes, { level: 9 }).toString("base64");

/** A sixteenth shorter than Base64; src/packing.ts reads it. An xz file is always a whole number of words. */
function toBase85(xz: Buffer): string {
  const letters = Buffer.alloc((xz.length / 4) * 5);
  for (let at = 0; at < letters.length; at++) {
    const digit = Math.floor(xz.readUInt32BE(Math.floor(at / 5) * 4) / 85 ** (4 - (at % 5))) % 85;
    letters[at] = digit + (digit < 25 ? 35 : 36);
  }
  return letters.toString("ascii");
}

const parts: Record<string, string> = {
  version: /project\(Credence VERSION (\S+)/.exec(text(root, "CMakeLists.txt"))?.[1] ?? "",
  icon: readFileSync(join(root, "resources/package/credence.svg")).toString("base64"),
  style: fontFace("Inter-Regular", 400) + fontFace("Inter-SemiBold", 600) + output(".css"),
  core: toBase85(
    execFileSync("xz", ["--check=crc32", "--lzma2=dict=8MiB,pb=0", "-c", join(folder, "core.wasm")], {
      maxBuffer: Infinity,
    }),
  ),
  notices: packed(noticesOf(Object.keys(bundle.metafile.inputs))),
  source: toBase85(source()),
  // Inside a script, this would change where the browser looks for its end.
  program: output("main.js").replaceAll("<!--", "\\x3C!--"),
};
const page = text(here, "page.html").replace(/\{\{(\w+)\}\}/g, (whole, name: string) => parts[name] ?? whole);
writeFileSync(join(folder, "embedder.js"), output("embedder.js"));
writeFileSync(join(folder, "runtime.part"), page);
renameSync(join(folder, "runtime.part"), join(folder, "runtime.html"));
