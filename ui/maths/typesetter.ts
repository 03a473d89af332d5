// Typesets LaTeX with MathJax. The program runs this in Node.js, and a web page runs it as a script.
// core/base/typesetting.h is the other side. Lengths are in TeX's points at a size of 10, with the baseline at y = 0.

import { zlibSync } from "fflate/browser";
import { LiteElement } from "mathjax-full/js/adaptors/lite/Element.js";
import { liteAdaptor } from "mathjax-full/js/adaptors/liteAdaptor.js";
import { RegisterHTMLHandler } from "mathjax-full/js/handlers/html.js";
import { TeX } from "mathjax-full/js/input/tex.js";
import "mathjax-full/js/input/tex/ams/AmsConfiguration.js";
import "mathjax-full/js/input/tex/boldsymbol/BoldsymbolConfiguration.js";
import "mathjax-full/js/input/tex/configmacros/ConfigMacrosConfiguration.js";
import "mathjax-full/js/input/tex/html/HtmlConfiguration.js";
import "mathjax-full/js/input/tex/newcommand/NewcommandConfiguration.js";
import "mathjax-full/js/input/tex/textmacros/TextMacrosConfiguration.js";
import { mathjax } from "mathjax-full/js/mathjax.js";
import { SVG } from "mathjax-full/js/output/svg.js";
import {
  type Bounds,
  boundsOf,
  composed,
  contoursOf,
  mapped,
  type Matrix,
  numbersIn,
  type Point,
  withTransform,
} from "./geometry.ts";

interface Request {
  tex: string;
  macros: string;
  wantsSvg: boolean;
}

const adaptor = liteAdaptor();
RegisterHTMLHandler(adaptor);
const output = new SVG({ fontCache: "none" });
const pointsPerUnit = 0.01;
const ruleWidth = 40;

const attribute = (element: LiteElement, name: string): string => String(adaptor.getAttribute(element, name) ?? "");
const length = (element: LiteElement, name: string): number => Number(attribute(element, name));
const rounded = (value: number): number => Math.round(value * 100) / 100;

function newDocument(): ReturnType<typeof mathjax.document> {
  const input = new TeX({
    packages: ["base", "ams", "boldsymbol", "configmacros", "html", "newcommand", "textmacros"],
    macros: {
      bm: ["\\boldsymbol{#1}", 1],
      term: ["\\cssId{term#1}{#2}", 2],
      value: ["\\cssId{value#1}{#2}", 2],
      ensuremath: ["#1", 1],
    },
    maxBuffer: 50_000,
    formatError: (_input: unknown, error: { message: string }) => {
      throw new Error(error.message);
    },
  });
  return mathjax.document("", { InputJax: input, OutputJax: output });
}

let shared: { macros: string; document: ReturnType<typeof newDocument> } | undefined;

/** A formula's own definitions must not reach the next formula. */
function documentFor({ tex, macros }: Request): ReturnType<typeof newDocument> {
  if (shared?.macros !== macros) {
    shared = undefined;
    const document = newDocument();
    document.convert(macros);
    shared = { macros, document };
  }
  const { document } = shared;
  if (/\\(def|let|(re)?new|Declare|label)/.test(tex)) shared = undefined;
  return document;
}

/** Collects the filled shapes of MathJax's SVG, and writes them again with no nesting but that of the terms. */
class Shapes {
  readonly shapes: Point[][][] = [];

  /** `window` is what a nested picture cuts its content to. That is always the straight middle of a stretched sign. */
  add(element: LiteElement, outer: Matrix, window?: Bounds): string {
    let matrix = withTransform(outer, attribute(element, "transform"));
    const [x, y, width, height] = ["x", "y", "width", "height"].map((name) => length(element, name)) as [
      number,
      number,
      number,
      number,
    ];
    switch (element.kind) {
      case "text":
        if (attribute(element, "data-id-align")) return "";
        throw new Error(`The maths font has no letter “${adaptor.textContent(element)}”. Write it outside the maths`);
      case "path":
        return window
          ? this.#polygon(contoursOf(attribute(element, "d")), matrix, window)
          : this.#letter(attribute(element, "d"), matrix);
      case "line":
        return this.#line(
          [length(element, "x1"), length(element, "y1")],
          [length(element, "x2"), length(element, "y2")],
          matrix,
        );
      case "rect": {
        const corners: Point[] = [
          [x, y],
          [x + width, y],
          [x + width, y + height],
          [x, y + height],
        ];
        const isFrame = attribute(element, "fill") === "none" || attribute(element, "data-frame") !== "";
        return isFrame
          ? corners.map((corner, i) => this.#line(corner, corners[(i + 1) % 4] ?? corner, matrix)).join("")
          : this.#polygon([corners], matrix);
      }
      case "svg": {
        if (attribute(element, "data-table")) throw new Error("A formula cannot have a tag or a number");
        const [left = 0, top = 0] = numbersIn(attribute(element, "viewBox"));
        window = boundsOf([mapped(matrix, [x, y]), mapped(matrix, [x + width, y + height])]);
        matrix = composed(matrix, [1, 0, 0, 1, x - left, y - top]);
      }
    }
    return this.#group(element, matrix, window);
  }

  #group(element: LiteElement, matrix: Matrix, window?: Bounds): string {
    const first = this.shapes.length;
    const content = element.children
      .map((child) => (child instanceof LiteElement ? this.add(child, matrix, window) : ""))
      .join("");
    const id = attribute(element, "id");
    if (/^value\d+$/.test(id)) {
      const { left, top, right, bottom } = this.bounds(first);
      return `<rect id="${id}" x="${rounded(left)}" y="${rounded(top)}" width="${rounded(right - left)}" height="${rounded(bottom - top)}"/>`;
    }
    return /^term\d+$/.test(id) ? `<g id="${id}">${content}</g>` : content;
  }

  /** Of the shapes from that one on. */
  bounds(first = 0): Bounds {
    const corners = this.shapes.slice(first).map((contours) => boundsOf(([] as Point[]).concat(...contours)));
    const points = ([] as Point[]).concat(
      ...corners.map(({ left, top, right, bottom }): Point[] => [
        [left, top],
        [right, bottom],
      ]),
    );
    return points.length > 0 ? boundsOf(points) : { left: 0, top: -0.1, right: 0.1, bottom: 0 };
  }

  #letter(path: string, matrix: Matrix): string {
    if (!path) return "";
    this.shapes.push(contoursOf(path).map((contour) => contour.map((point) => mapped(matrix, point))));
    return `<path transform="matrix(${matrix.map((entry) => Number(entry.toPrecision(5))).join(" ")})" d="${path}"/>`;
  }

  #line([x1, y1]: Point, [x2, y2]: Point, matrix: Matrix): string {
    const scale = ruleWidth / 2 / (Math.hypot(x2 - x1, y2 - y1) || 1);
    const [dx, dy] = [(y1 - y2) * scale, (x2 - x1) * scale];
    return this.#polygon(
      [
        [
          [x1 + dx, y1 + dy],
          [x2 + dx, y2 + dy],
          [x2 - dx, y2 - dy],
          [x1 - dx, y1 - dy],
        ],
      ],
      matrix,
    );
  }

  #polygon(contours: Point[][], matrix: Matrix, window?: Bounds): string {
    const placed = (point: Point): Point => {
      const [x, y] = mapped(matrix, point);
      return window
        ? [Math.min(Math.max(x, window.left), window.right), Math.min(Math.max(y, window.top), window.bottom)]
        : [x, y];
    };
    const shape = contours.map((contour) => contour.map(placed));
    this.shapes.push(shape);
    return `<path d="${shape.map((contour) => `M${contour.map((point) => point.map(rounded).join(" ")).join("L")}Z`).join("")}"/>`;
  }
}

/** As a lesson's file holds it: its length in four bytes and then zlib's stream, in Base64. */
function packed(svg: string): string {
  const bytes = new TextEncoder().encode(svg);
  const length = [24, 16, 8, 0].map((shift) => (bytes.length >> shift) & 255);
  return btoa([...length, ...zlibSync(bytes, { level: 9 })].map((byte) => String.fromCharCode(byte)).join(""));
}

function answer(request: Request): object {
  const container = documentFor(request).convert(request.tex, { display: true }) as LiteElement;
  const picture = container.children[0] as LiteElement;
  const shapes = new Shapes();
  const content = picture.children
    .map((child) => shapes.add(child as LiteElement, [pointsPerUnit, 0, 0, pointsPerUnit, 0, 0]))
    .join("");
  const { left, top, right, bottom } = shapes.bounds();
  if (request.wantsSvg) {
    const box = [left, top, right - left, bottom - top].map(rounded).join(" ");
    return { picture: packed(`<svg viewBox="${box}">${content}</svg>`) };
  }
  const advance = (numbersIn(attribute(picture, "viewBox"))[2] ?? 0) * pointsPerUnit;
  return {
    width: Math.max(advance, right),
    shapes: shapes.shapes.map((shape) => shape.map((contour) => contour.map((point) => point.map(rounded)))),
  };
}

/** From a request as JSON to its answer as JSON, which may be a `fault`. */
export function typeset(request: string): string {
  try {
    return JSON.stringify(answer(JSON.parse(request) as Request));
  } catch (error) {
    shared = undefined;
    return JSON.stringify({ fault: error instanceof Error ? error.message : "It cannot be read" });
  }
}
