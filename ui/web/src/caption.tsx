import { micromark } from "micromark";
import { gfmTable, gfmTableHtml } from "micromark-extension-gfm-table";
import { type ComponentChildren, Fragment, h, type VNode } from "preact";
import { useId, useMemo, useState } from "preact/hooks";
import type { Inset, RichText } from "./views.ts";
import { boxOf, drawn, letterSize, useOutlines } from "./outlines.ts";
import { decode } from "./packing.ts";
import { useSession } from "./session.ts";

const keptTags = /^(P|EM|STRONG|CODE|PRE|UL|OL|LI|BLOCKQUOTE|BR|HR|TABLE|THEAD|TBODY|TR|TH|TD)$/;
/** The y of σ_y, with the letter before it. */
const subscript = /(?<=(?<![\p{L}_])\p{L})_([\p{L}\d]{1,5})(?![\p{L}\d_])/u;

export const lowered = (text: string): ComponentChildren =>
  text.split(subscript).map((part, i) => (i % 2 === 1 ? <sub>{part}</sub> : part));

function Maths({ inset: { kind, text, detail, values } }: { inset: Inset }): VNode {
  const outlines = useOutlines(detail);
  if (!outlines) return <span class={`maths ${kind}`}>{lowered(text)}</span>;
  const [left = 0, top = 0, width = 0, height = 0] = boxOf(outlines);
  // Among words, it must be a little smaller than on its own. Its baseline is at y = 0.
  const em = 0.94 / letterSize;
  return (
    <svg
      class={`maths ${kind}`}
      role="img"
      aria-label={text}
      viewBox={`${left} ${top} ${width} ${height}`}
      style={`width:${width * em}em;vertical-align:${-(top + height) * em}em`}
    >
      {drawn(outlines, values)}
    </svg>
  );
}

function Picture({ inset: { text, detail } }: { inset: Inset }): VNode {
  const session = useSession();
  const source = useMemo(() => {
    const data = decode(session.core.send({ do: "asset", name: detail, on: true }).bytes);
    return `data:image/${data.startsWith("/") ? "jpeg" : "png"};base64,${data}`;
  }, [detail]);
  return <img src={source} alt={text} />;
}

/** It explains itself under the pointer, a finger or the focus. */
function Term({ inset: { text, detail } }: { inset: Inset }): VNode {
  const id = useId();
  const [below, setBelow] = useState<DOMRect>();
  const show = (event: Event): void => setBelow((event.currentTarget as Element).getBoundingClientRect());
  const hide = (): void => setBelow(undefined);
  return (
    <>
      <span
        class="glossed"
        tabIndex={0}
        aria-describedby={id}
        onMouseEnter={show}
        onFocus={show}
        onClick={show}
        onMouseLeave={hide}
        onBlur={hide}
        onKeyDown={(event) => event.key === "Escape" && hide()}
      >
        {text}
      </span>
      <span
        id={id}
        role="tooltip"
        hidden={!below}
        style={below && `top:${below.bottom + 4}px;left:min(${below.left}px, 100vw - 21em)`}
      >
        {lowered(detail)}
      </span>
    </>
  );
}

function Listing({ inset: { parts } }: { inset: Inset }): VNode {
  return (
    <code class="listing" role="group" aria-label="Code in Python" tabIndex={0}>
      {parts.map(({ kind, text }) => (
        <span class={`is-${kind}`}>{text}</span>
      ))}
    </code>
  );
}

const insetKinds = { inline: Maths, displayed: Maths, picture: Picture, term: Term, listing: Listing };

/** Anything else, such as a link, leaves only its text. */
function copied(node: Node, insets: Inset[]): ComponentChildren {
  if (node instanceof Text) {
    return node.data.split(/\uE000(\d+)\uE001/).map((part, i) => {
      const inset = i % 2 === 1 ? insets[Number(part)] : undefined;
      return inset ? h(insetKinds[inset.kind], { inset }) : lowered(part);
    });
  }
  const children = [...node.childNodes].map((child) => copied(child, insets));
  const attributes: object =
    node instanceof Element
      ? { start: node instanceof HTMLOListElement ? node.start : undefined, align: node.getAttribute("align") }
      : {};
  if (/^H\d$/.test(node.nodeName)) return h(node.nodeName < "H3" ? "h2" : "h3", null, children);
  return keptTags.test(node.nodeName)
    ? h(node.nodeName.toLowerCase(), attributes, children)
    : h(Fragment, null, children);
}

/** Markdown with its insets, in which HTML shows as typed. */
export function Caption({ words: { markdown, insets }, ...rest }: { words: RichText; class?: string }): VNode {
  const content = useMemo(() => {
    const inert = document.createElement("template");
    inert.innerHTML = micromark(markdown, {
      extensions: [gfmTable(), { disable: { null: ["htmlFlow", "htmlText"] } }],
      htmlExtensions: [gfmTableHtml()],
    });
    return copied(inert.content, insets);
  }, [markdown, JSON.stringify(insets)]);
  return <div class={`words ${rest.class ?? ""}`}>{content}</div>;
}
