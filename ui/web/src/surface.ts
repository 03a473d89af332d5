/** Where the core's painting goes. Colours are CSS's, and rectangles are left, top, width and height. */
export interface Surface {
  /** Adds pairs of x and y to what the next stroke or fill paints. */
  line(points: Float64Array): void;
  stroke(colour: string, alpha: number, width: number, dashes: number[]): void;
  fill(colour: string, alpha: number): void;
  disc(x: number, y: number, radius: number, colour: string, alpha: number): void;
  text(words: string, x: number, y: number, size: number, bold: boolean, upwards: boolean, colour: string): void;
  image(pixels: ImageData, part: Box, area: Box, smooth: boolean): void;
}

export type Box = [number, number, number, number];

const family = "Inter, system-ui, sans-serif";
const fontOf = (size: number, bold: boolean): string => `${bold ? 600 : 400} ${size}px ${family}`;
/** From the middle of a line down to its baseline, in ems. */
const baseline = 0.36;

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  return context;
}

/** Plots measure their labels, so they must wait for this. */
export const loadFonts = (): Promise<unknown> =>
  Promise.all([false, true].map((bold) => document.fonts.load(`${bold ? 600 : 400} 13px Inter`).catch(() => [])));

let ruler: CanvasRenderingContext2D | undefined;
const widths = new Map<string, number>();

/** Remembered, since plots measure the same labels for every frame. */
export function textWidth(words: string, size: number, bold: boolean): number {
  const key = (bold ? "b" : "r") + words;
  let width = widths.get(key);
  if (width === undefined) {
    ruler ??= contextOf(document.createElement("canvas"));
    ruler.font = fontOf(100, bold);
    if (widths.size > 4000) widths.clear();
    widths.set(key, (width = ruler.measureText(words).width / 100));
  }
  return width * size;
}

function canvasWith(pixels: ImageData): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width: pixels.width, height: pixels.height });
  contextOf(canvas).putImageData(pixels, 0, 0);
  return canvas;
}

/** Sizes the canvas to `ratio` of its pixels for each of the core's. */
export function canvasSurface(canvas: HTMLCanvasElement, width: number, height: number, ratio: number): Surface {
  const size = { width: Math.round(width * ratio), height: Math.round(height * ratio) };
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
  const pen = contextOf(canvas);
  pen.setTransform(ratio, 0, 0, ratio, 0, 0);
  Object.assign(pen, { lineCap: "round", lineJoin: "round", textRendering: "geometricPrecision" });
  pen.beginPath();
  const fill = (colour: string, alpha: number): void => {
    Object.assign(pen, { fillStyle: colour, globalAlpha: alpha }).fill("evenodd");
    pen.beginPath();
  };
  return {
    line(points) {
      pen.moveTo(points[0] ?? 0, points[1] ?? 0);
      for (let i = 2; i < points.length; i += 2) pen.lineTo(points[i] ?? 0, points[i + 1] ?? 0);
    },
    stroke(colour, alpha, lineWidth, dashes) {
      Object.assign(pen, { strokeStyle: colour, globalAlpha: alpha, lineWidth }).setLineDash(dashes);
      pen.stroke();
      pen.beginPath();
    },
    fill,
    disc(x, y, radius, colour, alpha) {
      pen.arc(x, y, radius, 0, 2 * Math.PI);
      fill(colour, alpha);
    },
    text(words, x, y, pixelSize, bold, upwards, colour) {
      Object.assign(pen, { font: fontOf(pixelSize, bold), fillStyle: colour, globalAlpha: 1 }).save();
      pen.translate(x, y);
      pen.rotate(upwards ? -Math.PI / 2 : 0);
      pen.fillText(words, 0, baseline * pixelSize);
      pen.restore();
    },
    image(pixels, part, area, smooth) {
      Object.assign(pen, { imageSmoothingEnabled: smooth, globalAlpha: 1 }).drawImage(
        canvasWith(pixels),
        ...part,
        ...area,
      );
    },
  };
}

/** Text stays text, in the page's own typeface. */
export function svgSurface(width: number, height: number): Surface & { finish(): string } {
  const element = (tag: string, attributes: Record<string, string | number>, parent?: Element): Element => {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) {
      made.setAttribute(name, String(typeof value === "number" ? +value.toFixed(2) : value));
    }
    return parent?.appendChild(made) ?? made;
  };
  const round = { "stroke-linecap": "round", "stroke-linejoin": "round" };
  const root = element("svg", { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": family, ...round });
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  element("style", {}, root).textContent = rules
    .map((rule) => (rule instanceof CSSFontFaceRule ? rule.cssText : ""))
    .join("");
  let path = "";
  const paint = (attributes: Record<string, string | number>): void => {
    if (path) element("path", { d: path, ...attributes }, root);
    path = "";
  };
  return {
    line(points) {
      path += "M" + Array.from(points, (place) => +place.toFixed(2)).join(" ");
    },
    stroke(stroke, opacity, lineWidth, dashes) {
      paint({
        fill: "none",
        stroke,
        opacity,
        "stroke-width": lineWidth,
        "stroke-dasharray": dashes.join(" ") || "none",
      });
    },
    fill: (fill, opacity) => paint({ fill, opacity }),
    disc: (cx, cy, r, fill, opacity) => element("circle", { cx, cy, r, fill, opacity }, root),
    text(words, x, y, size, bold, upwards, fill) {
      const transform = `translate(${x.toFixed(2)} ${y.toFixed(2)})${upwards ? " rotate(-90)" : ""}`;
      const look = { fill, "font-size": size, "font-weight": bold ? 600 : 400, style: "white-space:pre" };
      // XML has no way to write most control characters.
      element("text", { transform, y: baseline * size, ...look }, root).textContent = words.replace(
        /[\p{Cc}\uFFFE\uFFFF]/gu,
        " ",
      );
    },
    image(pixels, part, [x, y, across, down], smooth) {
      // Viewers neither crop to part of a pixel nor agree on smoothing.
      const canvas = document.createElement("canvas");
      canvasSurface(canvas, across, down, 2).image(pixels, part, [0, 0, across, down], smooth);
      element(
        "image",
        { x, y, width: across, height: down, href: canvas.toDataURL(), preserveAspectRatio: "none" },
        root,
      );
    },
    finish: () => new XMLSerializer().serializeToString(root),
  };
}
