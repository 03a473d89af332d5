import { zipSync } from "fflate";
import type { Content } from "../content.ts";
import { save } from "../files.ts";
import { decode, encode } from "../packing.ts";
import type { Session } from "../session.ts";
import type { PagePlan } from "../views.ts";
import { standalone } from "./lesson_text.ts";

export type PageKind = "this" | "homework" | "scorm" | "course" | "figures";

/** A host page may have any encoding. */
const inAscii = (script: string): string =>
  script.replace(/[\u0080-\uffff]/g, (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`);

function contentOf(session: Session, plan: PagePlan, planned: Content): Content {
  const { pictures = {}, typesetter, more } = session.content;
  return {
    ...planned,
    lesson: planned.lesson && standalone(session, planned.lesson),
    more: planned.course ? more : undefined,
    typesetter: plan.needsTypesetter ? typesetter : undefined,
    pictures: Object.fromEntries(Object.entries(pictures).filter(([name]) => plan.pictureSets.includes(name))),
  };
}

/** Makes pages out of the studio's own, which has the same runtime. */
export class PageMaker {
  /** As it was before anything was shown in it. */
  #blank = document.documentElement.cloneNode(true) as HTMLElement;

  export(session: Session, kind: PageKind): void {
    const { json: plan, bytes } = session.core.send<PagePlan>({ do: "planPage", name: kind });
    const page = this.#page(plan.title, contentOf(session, plan, JSON.parse(decode(bytes)) as Content));
    if (kind === "figures") {
      const script = session.content.embedder?.replace('"{{page}}"', () => inAscii(JSON.stringify(page)));
      save(session, "credence.js", script ?? "", "Saved credence.js.");
    } else if (kind === "scorm") {
      const files = Object.entries({ ...plan.otherFiles, [plan.pageName]: page }).map(([name, text]) => [
        name,
        encode(text),
      ]);
      save(
        session,
        "scorm.zip",
        zipSync(Object.fromEntries(files) as Record<string, Uint8Array>, { level: 1 }).slice(),
        `Saved scorm.zip. ${plan.notices}`,
      );
    } else {
      save(session, `${plan.fileName}.html`, page, `Saved ${plan.fileName}.html. ${plan.notices}`);
    }
  }

  #page(title: string, content: Content): string {
    const page = this.#blank.cloneNode(true) as HTMLElement;
    page.querySelector("title")?.replaceChildren(`${title} – Credence`);
    // With no < in it, no text of the user's can end its element.
    page.querySelector("#content")?.replaceChildren(JSON.stringify(content).replaceAll("<", "\\u003c"));
    // The studio's own picture is not one of this page.
    page.querySelector("#still img")?.remove();
    page.querySelector("#still h1")?.replaceChildren(title);
    return `<!doctype html>\n${page.outerHTML}`;
  }
}
