import { save } from "../files.ts";
import { messageOf } from "../packing.ts";
import { services as pageServices } from "../services.tsx";
import type { Session } from "../session.ts";
import { pick, pickers, type Service } from "../shell.ts";
import type { View } from "../views.ts";
import { CheckDialog, CopyStepsDialog, DraftsDialog, SnippetDialog } from "./dialogs.tsx";
import { Drafts } from "./drafts.ts";
import { type PageKind, PageMaker } from "./exports.ts";
import { Handout } from "./handout.tsx";
import { draftText } from "./lesson_text.ts";

const pauseBeforeTypesetting = 300;

function attempt(session: Session, work: () => void): void {
  try {
    work();
  } catch (error) {
    session.say(messageOf(error), true);
  }
}

const saveLesson: Service = ({ session, view }) =>
  attempt(session, () => {
    const name = `${
      view.draft?.title
        .replace(/[^\p{L}\p{N}]+/gu, "-")
        .replace(/^-|-$/g, "")
        .slice(0, 60) || "lesson"
    }.credence`;
    save(session, name, draftText(session), `Saved ${name}.`);
    session.send({ do: "draftSaved" });
  });

/** What the studio adds to a page of the whole course. Make it before the page shows anything. */
export class Studio {
  drafts!: Drafts;
  #session!: Session;
  #pages = new PageMaker();
  #revision = "";
  #timer: ReturnType<typeof setTimeout> | undefined;

  readonly services: Record<string, Service> = {
    save: (shell, request) => (shell.view.draft?.isWriting ? saveLesson : pageServices.save)?.(shell, request),
    save_lesson: saveLesson,
    copy_steps: ({ show }) => show((_, close) => <CopyStepsDialog onClose={close} />),
    check_lesson: ({ show }) => show((_, close) => <CheckDialog onClose={close} />),
    print_handout: ({ show }) => show((_, close) => <Handout onClose={close} />),
    export_notebook: ({ show }) => show((_, close) => <Handout asNotebook onClose={close} />),
    show_drafts: ({ show }) => show((_, close) => <DraftsDialog drafts={this.drafts} onClose={close} />),
    show_snippet: ({ show }) =>
      show((_, close) => <SnippetDialog onSaveScript={() => this.#export("figures")} onClose={close} />),
    export_web_page: () => this.#export("this"),
    export_course: () => this.#export("course"),
    export_homework: () => this.#export("homework"),
    export_scorm: () => this.#export("scorm"),
    mark: pick(pickers.handIns),
  };

  async start(session: Session): Promise<void> {
    this.#session = session;
    this.drafts = new Drafts(session);
    await this.drafts.restore();
    session.send({ do: "showEditor" });
  }

  /** Call it with each view. */
  follow({ draft }: View): void {
    if (!draft) return;
    this.drafts.notice(draft);
    const revision = `${draft.serial} ${draft.revision}`;
    if (revision === this.#revision) return;
    this.#revision = revision;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#typeset(), pauseBeforeTypesetting);
  }

  /** A few formulas at a time, so that the page goes on answering. */
  #typeset(): void {
    const end = performance.now() + 30;
    while (this.#session.send({ do: "typesetNext" })) {
      if (performance.now() > end) return void setTimeout(() => this.#typeset());
    }
  }

  #export(kind: PageKind): void {
    attempt(this.#session, () => this.#pages.export(this.#session, kind));
  }
}
