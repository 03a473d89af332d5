import { h, type VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { decode, unpack } from "./packing.ts";
import { useSession } from "./session.ts";
import { textWidth } from "./surface.ts";

/** In TeX's points, whose 10-point letters look as large as Inter's at about 8. */
export const letterSize = 8;

const known = new Map<string, Element>();

/** The open lesson's typeset maths: null if it has none under that key, and undefined until it is unpacked. */
export function useOutlines(key: string): Element | null | undefined {
  const session = useSession();
  const packed = useMemo(() => decode(session.core.send({ do: "asset", name: key, on: false }).bytes), [key]);
  const [, redraw] = useState(0);
  useEffect(() => {
    if (!packed || known.has(packed)) return;
    // The exporter has already cut it down to groups, paths and rectangles.
    const keep = (numbered: string): void => {
      const svg = numbered.replace(
        / d="(\d+)"/g,
        (_, letter: string) => ` d="${session.letters[Number(letter)] ?? ""}"`,
      );
      known.set(packed, new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
      redraw((count) => count + 1);
    };
    session.attempt(unpack(packed).then(keep));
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

/** Its children, with its live values, and with each term in its colour. */
export function drawn(parent: Element, values: string[], colours: string[] = []): VNode[] {
  return [...parent.children].map((element) => {
    const attributes = Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value]));
    const value = /^value(\d+)$/.exec(attributes.id ?? "")?.[1];
    if (value !== undefined) return valueIn(element, values[Number(value)] ?? "…");
    const term = /^term(\d+)$/.exec(attributes.id ?? "")?.[1];
    const look = { id: undefined, "data-term": term, fill: colours[Number(term)] };
    return h(element.tagName, { ...attributes, ...look }, drawn(element, values, colours)) as VNode;
  });
}
