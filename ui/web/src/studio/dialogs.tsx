import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { readText } from "../files.ts";
import { TextToCopy } from "../forms.tsx";
import { messageOf } from "../packing.ts";
import { useSession } from "../session.ts";
import type { FigureSnippet, StepSourceView } from "../views.ts";
import { Dialog, FileButton } from "../widgets.tsx";
import type { Drafts, StoredDraft } from "./drafts.ts";
import { LessonWorker } from "./lesson_worker.ts";

interface Props {
  onClose: () => void;
}

export function CopyStepsDialog({ onClose }: Props): VNode {
  const session = useSession();
  const [source, setSource] = useState(() => session.ask<StepSourceView>({ do: "stepSources", name: "" }));
  const [ticked, setTicked] = useState<number[]>([]);
  const [fault, setFault] = useState("");
  const show = (next: StepSourceView): void => {
    setSource(next);
    setTicked([]);
    setFault("");
  };
  const openFile = (file: File): void =>
    void readText(file)
      .then((text) => show(session.core.send<StepSourceView>({ do: "stepsInFile", name: file.name }, text).json))
      .catch((error: unknown) => setFault(messageOf(error)));
  const toggle = (step: number): void =>
    setTicked([...source.steps.keys()].filter((each) => ticked.includes(each) !== (each === step)));
  const copy = (): void => {
    try {
      session.ask({ do: "copySteps", name: source.chosen, steps: ticked });
      session.send({ do: "showEditor" });
      onClose();
    } catch (error) {
      setFault(messageOf(error));
    }
  };
  return (
    <Dialog title="Copy steps from a lesson" onClose={onClose}>
      <div class="buttons">
        <select
          aria-label="The lesson"
          value={source.chosen}
          onChange={({ currentTarget }) => show(session.ask({ do: "stepSources", name: currentTarget.value }))}
        >
          {source.lessons.map(({ value, label }) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
        <FileButton label="From a file…" accept=".credence" onFile={openFile} />
      </div>
      <div class="scrolls source-steps" role="group" aria-label="Its steps">
        {source.steps.map((words, step) => (
          <label key={step} class="check">
            <input type="checkbox" checked={ticked.includes(step)} onChange={() => toggle(step)} />
            {words}
          </label>
        ))}
      </div>
      <p class={`message ${fault ? "error" : "note"}`} role="status">
        {fault || "Ticked steps go after the selected step, with their maths, images and glossary terms."}
      </p>
      <div class="buttons">
        <button class="push" onClick={() => setTicked([...source.steps.keys()])}>
          Tick all
        </button>
        <button class="push primary" disabled={ticked.length === 0} onClick={copy}>
          Copy
        </button>
      </div>
    </Dialog>
  );
}

export function CheckDialog({ onClose }: Props): VNode {
  const session = useSession();
  const [lines, setLines] = useState(["Fitting every step…"]);
  useEffect(() => {
    const worker = new LessonWorker(session);
    worker.lesson
      .then(({ unsetMaths }) => worker.ask<string[]>({ do: "checkLesson", unsetMaths }))
      .then(
        ({ json }) => setLines(json),
        (error: unknown) => setLines([messageOf(error)]),
      );
    return () => worker.end();
  }, []);
  return (
    <Dialog title="Check of the lesson" onClose={onClose}>
      <div class="lines" role="status">
        {lines.map((line) => (
          <p>{line}</p>
        ))}
      </div>
    </Dialog>
  );
}

export function SnippetDialog({ onSaveScript, onClose }: Props & { onSaveScript: () => void }): VNode {
  const session = useSession();
  const [{ html, notice }] = useState(() => session.ask<FigureSnippet>({ do: "snippet" }));
  return (
    <Dialog title="Embed this in another page" onClose={onClose}>
      <p>{notice}</p>
      <TextToCopy label="The snippet" text={html} rows={6} />
      <button class="push" onClick={onSaveScript}>
        Save the script
      </button>
    </Dialog>
  );
}

export function DraftsDialog({ drafts, onClose }: Props & { drafts: Drafts }): VNode {
  const [all, setAll] = useState<StoredDraft[]>();
  const [doomed, setDoomed] = useState<string>();
  const [fault, setFault] = useState("");
  const attempt = (work: Promise<unknown>): void => void work.catch((error: unknown) => setFault(messageOf(error)));
  const list = (): Promise<void> => drafts.list().then(setAll);
  useEffect(() => attempt(list()), []);
  const remove = (draft: StoredDraft): void =>
    draft.id === doomed ? attempt(drafts.remove(draft).then(list)) : setDoomed(draft.id);
  return (
    <Dialog title="Drafts in this browser" onClose={onClose}>
      {all?.map((draft) => (
        <div key={draft.id} class="row">
          <button
            class="entry"
            aria-current={drafts.isOpen(draft) ? "true" : undefined}
            onClick={() => attempt(drafts.open(draft).then(onClose))}
          >
            {draft.title || "A lesson without a title"}
            <span class="note">
              {" "}
              {new Date(draft.time).toLocaleString()}
              {draft.isUnsaved && ", not saved as a file"}
            </span>
          </button>
          <button class="push" disabled={drafts.isOpen(draft)} onClick={() => remove(draft)}>
            {draft.id === doomed ? "Delete for good" : "Delete"}
          </button>
        </div>
      ))}
      <p class={`message ${fault ? "error" : "note"}`} role="status">
        {fault ||
          (all?.length === 0
            ? "There are no drafts yet."
            : "Clearing the browser's data deletes these, so save your lessons as files too.")}
      </p>
    </Dialog>
  );
}
