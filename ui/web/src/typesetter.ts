import type { Bytes } from "./messages.ts";
import { encode } from "./packing.ts";

/** What ui/maths/typesetter.ts defines. */
declare const credenceMaths: { typeset(request: string): string };

let script: string | undefined;
let last: { request: string; answer: Bytes } | undefined;

/** Keeps the typesetter's script, which is run only when some maths is first shown. */
export function offerTypesetter(text: string): void {
  script = text;
}

/** The answer to a request of the core's; empty if the page has no typesetter. An empty request only asks that. */
export function typesetterAnswer(request: string): Bytes {
  if (script === undefined || request === "") return new Uint8Array(script === undefined ? 0 : 1);
  if (!last) document.head.append(Object.assign(document.createElement("script"), { textContent: script }));
  if (last?.request !== request) last = { request, answer: encode(credenceMaths.typeset(request)) };
  return last.answer;
}
