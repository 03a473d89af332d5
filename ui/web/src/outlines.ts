import { h, type VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { decode, unpack } from "./packing.ts";
import { useSession } from "./session.ts";
import { textWidth } from "./surface.ts";

/** In TeX's points, whose 10-point letters look as large as Inter's at about 8. */
export const letterSize = 8;

const mostOutlineBytes = 2_000_000;
const known = new Map<string, Element>();

/** The course's formulas give the outline of each letter by its number. */
export const withLetters = (svg: string, letters: string[]): string =>
  svg.replace(/ d="(\d+)"/g, (_, letter: string) => ` d="${letters[Number(letter)] ?? ""}"`);

/** The open lesson's typeset maths: null if it has none under that key, and undefined until it is unpacked. */
export function useOutlines(key: string): Element | null | undefined {
  const session = useSession();
  const packed = useMemo(() => decode(session.core.send({ do: "asset", name: key, on: false }).bytes), [key]);
  const [, redraw] = useState(0);
  useEffect(() => {
    if (!packed || known.has(packed)) return;
    const keep = (numbered: string): void => {
      const svg = withLetters(numbered, session.letters);
      known.set(packed, new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
      redraw((count) => count + 1);
    };
    session.attempt(unpack(packed, mostOutlineBytes).then(keep));
  }, [packed]);
  return packed ? known.get(packed) : null;
}

export const boxOf = (outlines: Element): number[] => (outlines.getAttribute("viewBox") ?? "").split(" ").map(Number);

/** A live value, in the room that the typesetter has kept for its digits. */
function valueIn(room: Element, text: string): VNode {
  const [x = 0, y = 0, width = 0, height = 0] = ["x", "y", "width", "height"].map((name) =>
    Number(room.getAttribute(name)),
  );
  const size = Math.min(1.2 * height, (1.1 * width) / textWidth(text, 1, false));
  return h("text", { x: x + width / 2, y: y + height, "font-size": size, "text-anchor": "middle" }, text) as VNode;
}

/** A letter that is drawn once and used in several places. A smaller one is a scaled use of the larger. */
function usedLetter(use: Element): VNode {
  const targetOf = (element?: Element | null): Element | null =>
    use.ownerDocument.getElementById(element?.getAttribute("xlink:href")?.slice(1) ?? "");
  const letter = targetOf(use);
  const transform = `translate(${Number(use.getAttribute("x"))} ${Number(use.getAttribute("y"))}) ${letter?.getAttribute("transform") ?? ""}`;
  return h("path", { transform, d: (targetOf(letter) ?? letter)?.getAttribute("d") }) as VNode;
}

/** Its children, with its live values, and with each term in its colour. A file may hold anything, so only shapes are kept. */
export function drawn(parent: Element, values: string[], colours: string[] = []): VNode[] {
  const shapes = [...parent.children].filter(({ tagName }) => /^(g|path|rect|use)$/.test(tagName));
  return shapes.map((element) => {
    if (element.tagName === "use") return usedLetter(element);
    const value = /^value(\d+)$/.exec(element.id)?.[1];
    if (value !== undefined) return valueIn(element, values[Number(value)] ?? "…");
    const geometry = [...element.attributes].filter(({ name }) => /^(d|x|y|width|height|transform)$/.test(name));
    const attributes = Object.fromEntries(geometry.map(({ name, value }) => [name, value]));
    const term = /^term(\d+)$/.exec(element.id)?.[1];
    const look = { "data-term": term, fill: colours[Number(term)] };
    return h(element.tagName, { ...attributes, ...look }, drawn(element, values, colours)) as VNode;
  });
}
