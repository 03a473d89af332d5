import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Formula } from "./views.ts";
import { boxOf, drawn, letterSize, useOutlines } from "./outlines.ts";
import { useSession } from "./session.ts";
import { textWidth } from "./surface.ts";

// In TeX's points.
const valueSize = 6.6;
const valueRoom = 10;

/** A typeset formula, whose terms have their marks' colours and live values. Pointing at one lights its mark. */
export function Equation({ formula: { source, picture, terms, values } }: { formula: Formula }): VNode {
  const session = useSession();
  const svg = useRef<SVGSVGElement>(null);
  const outlines = useOutlines(picture);
  const [boxes, setBoxes] = useState<DOMRect[]>([]);
  const light = (name: string): void => void session.send({ do: "light", name });
  useEffect(() => () => light(""), []);
  useLayoutEffect(() => {
    setBoxes(
      terms.map((_, i) => svg.current?.querySelector<SVGGElement>(`[data-term="${i}"]`)?.getBBox() ?? new DOMRect()),
    );
  }, [outlines]);
  if (!outlines) return <code class="equation">{outlines === null && source}</code>;

  const [left = 0, top = 0, width = 0, height = 0] = boxOf(outlines);
  const isAbove = (box?: DOMRect): boolean => box !== undefined && box.y + box.height < top + height / 2 + 1;
  const room = (above: boolean): number =>
    terms.some(({ value }, i) => value && isAbove(boxes[i]) === above) ? valueRoom : 2;
  const taken = { above: -Infinity, below: -Infinity };
  return (
    <svg
      ref={svg}
      class="equation"
      role="group"
      aria-label={`Formula: ${source}`}
      style={`width:${(width + 12) / letterSize}em`}
      viewBox={`${left - 6} ${top - room(true)} ${width + 12} ${height + room(true) + room(false)}`}
    >
      {drawn(
        outlines,
        values,
        terms.map(({ colour }) => colour),
      )}
      {boxes.map((box, i) => {
        const { mark = "", colour, value = "" } = terms[i] ?? {};
        const side = isAbove(box) ? "above" : "below";
        const across = textWidth(value, valueSize, true);
        const x = Math.max(taken[side], box.x + (box.width - across) / 2);
        if (value) taken[side] = x + across + 4;
        return (
          <g
            key={i}
            class="term"
            fill={colour}
            role="img"
            aria-label={`${mark} ${value}`}
            tabindex={0}
            onPointerEnter={() => light(mark)}
            onPointerLeave={() => light("")}
            onFocus={() => light(mark)}
            onBlur={() => light("")}
          >
            <rect x={box.x - 2} y={box.y - 1.5} width={box.width + 4} height={box.height + 3} rx={2} />
            <text x={x} y={side === "above" ? top - 3 : top + height + 7.5} font-size={valueSize}>
              {value}
            </text>
          </g>
        );
      })}
    </svg>
  );
}
