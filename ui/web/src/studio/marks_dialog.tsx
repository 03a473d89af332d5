import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { download, readText } from "../files.ts";
import type { Bytes, Reply } from "../messages.ts";
import { decode, joined, messageOf } from "../packing.ts";
import { useSession } from "../session.ts";
import type { MarksView } from "../views.ts";
import { Dialog, FileButton } from "../widgets.tsx";
import { LessonWorker } from "./lesson_worker.ts";

const folderOf = (file?: File): string => file?.webkitRelativePath.replace(/\/.*/s, "") ?? "";

/** Reads those files that could hold answers or scores, and has the worker mark them. */
async function markFiles(worker: LessonWorker, found: File[]): Promise<void> {
  const files = found
    .map((file) => ({ file, name: file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name }))
    // The program does not see hidden files either.
    .filter(({ name }) => !/(^|\/)\./.test(name))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  const listed = files.map(({ file, name }) => ({
    name,
    fullSize: file.size,
    time: new Date(file.lastModified).toISOString(),
  }));
  const wanted = (await worker.ask<boolean[]>({ do: "filesToMark", files: listed })).json;
  const empty = new Uint8Array();
  const texts = await Promise.all(
    files.map(({ file }, i) =>
      (wanted[i] ? readText(file) : Promise.resolve(empty)).then(
        (text) => ({ text, fault: undefined }),
        (error: unknown) => ({ text: empty, fault: messageOf(error) }),
      ),
    ),
  );
  const described = texts.map(({ text, fault }, i) => ({ ...listed[i], size: text.length, fault }));
  await worker.ask({ do: "markFiles", files: described }, joined(texts.map(({ text }) => text)));
}

/** `beginsEdit` is true for the first key after the teacher has pressed Enter or left a field. */
type OnScore = (student: number, text: string, beginsEdit: boolean) => void;

function MarksTable({ view, onScore }: { view: MarksView; onScore: OnScore }): VNode {
  const isEditing = useRef(false);
  const type = (student: number, text: string): void => {
    onScore(student, text, !isEditing.current);
    isEditing.current = true;
  };
  const isField = (column: number): boolean => view.takesScores && column === view.columns.length - 1;
  return (
    <div class="scrolls" tabIndex={0} role="group" aria-label="Marks and answers">
      <table class="marks">
        <thead>
          <tr>
            {view.columns.map((name) => (
              <th>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {view.rows.map((cells, student) => (
            <tr>
              {cells.map((text, column) => (
                <td class={column === view.wideColumn ? "wide" : ""}>
                  {isField(column) ? (
                    <input
                      type="text"
                      inputMode="decimal"
                      aria-label={`The score of ${cells[0]}`}
                      defaultValue={text}
                      onInput={({ currentTarget }) => type(student, currentTarget.value)}
                      onChange={() => (isEditing.current = false)}
                    />
                  ) : (
                    text
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** A class's marks, which a worker holds. A page cannot write beside the hand-ins, so the browser keeps new scores. */
export function MarksDialog({ files, onClose }: { files: File[]; onClose: () => void }): VNode {
  const session = useSession();
  const worker = useMemo(() => new LessonWorker(session), []);
  const [shown, setShown] = useState<{ part: number; view: MarksView }>();
  const [message, setMessage] = useState("Marking…");
  const lastScoring = useRef<Promise<unknown>>(Promise.resolve());
  const attempt = (work: Promise<unknown>): void => void work.catch((error: unknown) => setMessage(messageOf(error)));
  const scoresKey = async (): Promise<string> => `scores/${(await worker.lesson).title}/${folderOf(files[0])}`;
  const ask = async <T,>(details: object, bytes?: Bytes): Promise<Reply<T>> =>
    worker.ask<T>({ do: "marking", kept: session.lastingStore.read(await scoresKey()), ...details }, bytes);
  const show = async (part: number): Promise<void> => setShown({ part, view: (await ask<MarksView>({ part })).json });
  const score = async (student: number, text: string, beginsEdit: boolean): Promise<void> => {
    const { json, bytes } = await ask<{ notices: string }>({
      step: "score",
      part: shown?.part,
      student,
      text,
      beginsEdit,
      time: new Date().toISOString(),
    });
    session.lastingStore.write(await scoresKey(), decode(bytes));
    const kept = session.keepsWork ? "The scores are kept in this browser." : "This browser cannot keep the scores.";
    setMessage(json.notices || `${kept} Press “Save the scores”, and put that file beside the hand-ins.`);
  };
  const takeScore: OnScore = (student, text, beginsEdit) => {
    lastScoring.current = score(student, text, beginsEdit);
    attempt(lastScoring.current);
  };
  const save = async (details: object, bytes?: Bytes): Promise<void> => {
    const reply = await ask<{ name: string; notices?: string }>(details, bytes);
    download(reply.json.name, reply.bytes);
    setMessage(`Saved ${reply.json.name}. ${reply.json.notices ?? "Put it in the folder of hand-ins."}`);
  };
  const fillRoster = (file: File): void =>
    attempt(readText(file).then((text) => save({ step: "roster", name: file.name }, text)));
  useEffect(() => {
    attempt(
      markFiles(worker, files)
        .then(() => show(0))
        .then(() => setMessage("")),
    );
    // The worker outlives the dialog until the last typed score is stored. Otherwise "0.5" could be kept as "0".
    return () => void Promise.allSettled([lastScoring.current]).then(() => worker.end());
  }, []);
  return (
    <Dialog title="Marks" isWide onClose={onClose}>
      {shown && (
        <>
          <div class="chips" role="group" aria-label="The class, and each question">
            {shown.view.parts.map((name, part) => (
              <button key={part} class="chip" aria-pressed={part === shown.part} onClick={() => attempt(show(part))}>
                {name}
              </button>
            ))}
          </div>
          <p class="lines">{shown.view.heading}</p>
          <MarksTable key={shown.part} view={shown.view} onScore={takeScore} />
        </>
      )}
      <p class="lines marks-message" role="status" tabIndex={0}>
        {message}
      </p>
      <div class="buttons">
        <button class="push" disabled={!shown} onClick={() => attempt(save({ step: "scores" }))}>
          Save the scores
        </button>
        <FileButton label="Fill in a gradebook…" accept=".csv,.tsv,.txt" disabled={!shown} onFile={fillRoster} />
        <button class="push primary" disabled={!shown} onClick={() => attempt(save({ step: "csv" }))}>
          Save as CSV
        </button>
      </div>
    </Dialog>
  );
}
