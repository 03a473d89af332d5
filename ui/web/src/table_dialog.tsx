import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";

import { isWorkbook, readTable } from "./files.ts";
import type { Bytes } from "./messages.ts";
import { messageOf } from "./packing.ts";
import { useSession } from "./session.ts";
import type { ImportColumn, ImportedTable, ImportField, TableImportView } from "./views.ts";
import { AcceptButton, Dialog } from "./widgets.tsx";
import { TaskWorker } from "./workers.ts";

const shownRows = 20;

function Fields({ fields, onEdit }: { fields: ImportField[]; onEdit: (name: string, value: string) => void }): VNode {
  const editor = ({ name, value, placeholder, choices, isMenu }: ImportField): VNode =>
    isMenu ? (
      <select name={name} value={value} onChange={(event) => onEdit(name, event.currentTarget.value)}>
        {choices.map((choice) => (
          <option value={choice.value}>{choice.label}</option>
        ))}
      </select>
    ) : (
      <input
        type="text"
        name={name}
        placeholder={placeholder}
        defaultValue={value}
        onInput={(event) => onEdit(name, event.currentTarget.value.trim())}
      />
    );
  return (
    <div class="fields">
      {fields
        .filter(({ isShown }) => isShown)
        .map((field) => (
          <label key={field.name} title={field.help}>
            {field.label}
            {editor(field)}
          </label>
        ))}
    </div>
  );
}

function FirstRows({ columns, onToggle }: { columns: ImportColumn[]; onToggle: (column: number) => void }): VNode {
  return (
    <div class="scrolls" tabIndex={0} role="group" aria-label="The table's first rows">
      <table>
        <thead>
          <tr>
            {columns.map(({ name, type, isUsed, canBeToggled }, index) => (
              <th>
                {canBeToggled && (
                  <input type="checkbox" aria-label={`Use ${name}`} checked={isUsed} onChange={() => onToggle(index)} />
                )}
                {name} <span class="note">{type}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {columns[0]?.cells.slice(0, shownRows).map((_, row) => (
            <tr>
              {columns.map(({ cells, isUsed }) => (
                <td class={isUsed ? "used" : ""}>{cells[row]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface Props {
  file: File;
  lab: string;
  firstRules: Record<string, string>;
  onClose: () => void;
}

/** Shows a table's import, which a worker holds. */
export function TableDialog({ file, lab, firstRules, onClose }: Props): VNode {
  const session = useSession();
  const worker = useMemo(() => new TaskWorker(session.wasm), []);
  const rules = useRef(firstRules);
  const steps = useRef({ last: Promise.resolve(), waiting: 0 });
  const [view, setView] = useState<TableImportView>();
  const [isBusy, setBusy] = useState(true);
  const [failure, setFailure] = useState("");

  /** Steps are taken in order, and only the last one's view is shown. */
  const enqueue = (work: () => Promise<TableImportView | undefined>): void => {
    const queue = steps.current;
    queue.waiting++;
    setBusy(true);
    queue.last = queue.last.then(work).then(
      (next) => {
        if (--queue.waiting > 0) return;
        if (next) setView(next);
        setBusy(false);
      },
      (error: unknown) => setFailure(messageOf(error)),
    );
  };
  const ask = async (details: object, bytes: Bytes = new Uint8Array()): Promise<TableImportView> =>
    (await worker.ask<TableImportView>({ do: "import", ...details }, bytes)).json;
  const read = (): void => {
    const typed = rules.current;
    const details = {
      step: "read",
      name: file.name,
      isWorkbook: isWorkbook(file),
      lab,
      mayChangeLab: session.fixtures.hasCourse,
      rules: typed,
    };
    enqueue(async () => {
      // The reader has typed on since.
      if (typed !== rules.current) return undefined;
      return readTable(file, typed.encoding).then(
        (text) => ask(details, text),
        (error: unknown) => ask({ ...details, fault: messageOf(error) }),
      );
    });
  };
  const overrule = (name: string, value: string): void => {
    rules.current = Object.fromEntries(
      Object.entries({ ...rules.current, [name]: value }).filter(([, typed]) => typed),
    );
    read();
  };
  const use = async (): Promise<void> => {
    const { json, bytes } = await worker.ask<ImportedTable>({ do: "import", step: "use" }, new Uint8Array());
    session.lastTable = file;
    session.send({ do: "useData", ...json }, bytes);
    onClose();
  };
  useEffect(() => {
    read();
    return () => worker.end();
  }, []);

  const canBeUsed = !isBusy && view?.canBeUsed === true;
  const tone = canBeUsed ? "sound" : "error";
  return (
    <Dialog title={`Open ${file.name}`} onClose={onClose}>
      {view && (
        <>
          <Fields fields={view.rules} onEdit={overrule} />
          <Fields
            fields={view.columnMenus}
            onEdit={(menu, column) => enqueue(() => ask({ step: "choose", menu, column }))}
          />
          <FirstRows columns={view.columns} onToggle={(column) => enqueue(() => ask({ step: "toggle", column }))} />
        </>
      )}
      <div class="row">
        <p class={`message ${isBusy && !failure ? "hint" : tone}`} role="status">
          {failure || (isBusy ? "Reading…" : view?.verdict)}
        </p>
        {canBeUsed && view.offer && (
          <button class="push" onClick={() => enqueue(() => ask({ step: "useOffer" }))}>
            {view.offer}
          </button>
        )}
        <AcceptButton label="Use these columns" isReady={canBeUsed} onClick={() => session.attempt(use())} />
      </div>
    </Dialog>
  );
}

/** A page may not read the clipboard by itself, so the reader pastes into this. */
export function PasteDialog({ onPaste, onClose }: { onPaste: (text: string) => void; onClose: () => void }): VNode {
  const area = useRef<HTMLTextAreaElement>(null);
  useEffect(() => area.current?.focus(), []);
  return (
    <Dialog title="Paste a table" onClose={onClose}>
      <textarea
        ref={area}
        rows={8}
        aria-label="The table"
        placeholder="Paste cells from a spreadsheet, or lines of CSV."
      />
      <div class="buttons">
        <button class="push primary" onClick={() => onPaste(area.current?.value ?? "")}>
          Preview
        </button>
      </div>
    </Dialog>
  );
}
