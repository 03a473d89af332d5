import { micromark } from "micromark";
import { type ComponentChildren, Fragment, h, type VNode } from "preact";
import { useMemo } from "preact/hooks";

const keptTags = /^(P|EM|STRONG|CODE|PRE|UL|OL|LI|BLOCKQUOTE|BR|HR)$/;
/** The y of σ_y, with the letter before it. */
const subscript = /(?<=(?<![\p{L}_])\p{L})_([\p{L}\d]{1,5})(?![\p{L}\d_])/u;

/** Anything else, such as a link or a picture, leaves only its text. */
function copied(node: Node): ComponentChildren {
  if (node instanceof Text)
    return node.data.split(subscript).map((part, i) => (i % 2 === 1 ? <sub>{part}</sub> : part));
  const children = [...node.childNodes].map(copied);
  if (/^H\d$/.test(node.nodeName)) return h("p", null, h("strong", null, children));
  return keptTags.test(node.nodeName) ? h(node.nodeName.toLowerCase(), null, children) : h(Fragment, null, children);
}

/** Markdown, in which HTML shows as typed. */
export function Caption({ words }: { words: string }): VNode {
  const content = useMemo(() => {
    const inert = document.createElement("template");
    inert.innerHTML = micromark(words, { extensions: [{ disable: { null: ["htmlFlow", "htmlText"] } }] });
    return copied(inert.content);
  }, [words]);
  return <div class="caption">{content}</div>;
}
