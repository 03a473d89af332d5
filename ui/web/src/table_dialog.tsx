import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { lastTable, readText } from "./files.ts";
import type { Reply, TablePreview } from "./messages.ts";
import { messageOf } from "./packing.ts";
import { useSession } from "./session.ts";
import { Dialog } from "./widgets.tsx";
import { Errand } from "./workers.ts";

const ruleFields = [
  { name: "header", label: "Header line", hint: "Guessed" },
  { name: "lines", label: "Lines", hint: "As in 5:40" },
  { name: "separator", label: "Separator", hint: "; tab space" },
  { name: "decimal", label: "Decimal mark", hint: ". or ," },
  { name: "missing", label: "Missing", hint: "-999,NA" },
  { name: "encoding", label: "Encoding", hint: "UTF-8" },
  { name: "case", label: "Letter case", hint: "keep or fold" },
  { name: "text", label: "Text columns", hint: "As in id,zip" },
];

/** Previews the reader's table, and lets them choose its columns and overrule how it is read. */
export function TableDialog({ file, lab, onClose }: { file: File; lab: string; onClose: () => void }): VNode {
  const session = useSession();
  const errand = useMemo(() => new Errand(session.wasm), []);
  const [rules, setRules] = useState<Record<string, string>>({});
  const [choice, setChoice] = useState({ inputs: [] as string[], target: "" });
  const [errors, setErrors] = useState<string>();
  const [reply, setReply] = useState<Reply<TablePreview>>();
  const [verdict, setVerdict] = useState({ text: "Reading…", tone: "hint" });
  const [otherLab, setOtherLab] = useState<string>();
  const text = useMemo(() => {
    const reading = readText(file, rules.encoding);
    // The effect below shows a failure, but it is skipped for a name that the reader types past quickly.
    reading.catch(() => undefined);
    return reading;
  }, [rules.encoding]);
  const given = Object.fromEntries(Object.entries(rules).filter(([, typed]) => typed.trim() !== ""));
  useEffect(() => () => errand.end(), []);
  useEffect(() => {
    let current = true;
    const anyLab = session.fixtures.entries.length > 0;
    setVerdict({ text: "Reading…", tone: "hint" });
    const asked = { do: "preview", name: file.name, lab: otherLab ?? lab, anyLab, rules: given, errors, ...choice };
    text
      .then((bytes) => errand.ask<TablePreview>(asked, bytes))
      .then(
        (answer) => {
          if (!current) return;
          const { summary, warnings = "" } = answer.json;
          setReply(answer);
          setVerdict({
            text: `${summary} ${warnings}`,
            tone: answer.bytes.length > 0 ? "sound" : "error",
          });
        },
        (error: unknown) => current && setVerdict({ text: messageOf(error), tone: "error" }),
      );
    return () => (current = false);
  }, [rules, choice, errors]);

  const { columns = [], used = [], inputCount = 0, moreInputs, takesErrors, offer, warnings = "" } = reply?.json ?? {};
  const names = used.map((index) => columns[index]?.name ?? "");
  const [inputs, target] = used.length > 0 ? [names.slice(0, -1), names.at(-1) ?? ""] : [choice.inputs, choice.target];
  const menu = (label: string, chosen: string | undefined, choose: (name: string) => void): VNode => (
    <label>
      {label}
      <select value={chosen} onChange={(event) => choose(event.currentTarget.value)}>
        {columns.map(({ name }) => (
          <option value={name}>{name}</option>
        ))}
      </select>
    </label>
  );
  const toggle = (name: string): void =>
    setChoice({ target, inputs: inputs.includes(name) ? inputs.filter((other) => other !== name) : [...inputs, name] });
  const overrule = (name: string, typed: string): void => {
    setRules({ ...rules, [name]: typed });
    setChoice({ inputs: [], target: "" });
  };
  const useOffer = (): void => {
    setOtherLab(offer?.lab);
    setChoice({ target, inputs: offer?.inputs ?? [] });
  };
  const use = (): void => {
    lastTable.rules = given;
    session.send({ do: "useData", name: reply?.json.lab, text: warnings }, reply?.bytes);
    onClose();
  };

  return (
    <Dialog title={`Open ${file.name}`} onClose={onClose}>
      <div class="fields">
        {ruleFields.map(({ name, label, hint }) => (
          <label key={name}>
            {label}
            <input type="text" placeholder={hint} onInput={(event) => overrule(name, event.currentTarget.value)} />
          </label>
        ))}
      </div>
      <div class="fields">
        {Array.from({ length: inputCount ?? 0 }, (_, i) =>
          menu(inputCount === 1 ? "Input x" : `Input ${i + 1}`, inputs[i], (name) =>
            setChoice({ target, inputs: Object.assign([...inputs], { [i]: name }) }),
          ),
        )}
        {menu("Target y", target, (name) =>
          setChoice({ inputs: inputCount === null ? [] : choice.inputs, target: name }),
        )}
        {takesErrors && (
          <label>
            Error bars
            <select
              value={errors ?? reply?.json.errors ?? ""}
              onChange={(event) => setErrors(event.currentTarget.value)}
            >
              <option value="">None</option>
              {columns.map(({ name }) => (
                <option value={name}>{name}</option>
              ))}
            </select>
          </label>
        )}
      </div>
      <div class="scrolls" tabIndex={0} role="group" aria-label="The table's first rows">
        <table>
          <thead>
            <tr>
              {columns.map(({ name, type }) => (
                <th>
                  {(inputCount === null || (moreInputs && columns.length > 2)) && name !== target && (
                    <input
                      type="checkbox"
                      aria-label={`Use ${name}`}
                      checked={inputs.includes(name)}
                      onChange={() => toggle(name)}
                    />
                  )}
                  {name} <span class="note">{type}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {columns[0]?.cells.slice(0, 20).map((_, row) => (
              <tr>
                {columns.map(({ cells }, index) => (
                  <td class={used.includes(index) ? "used" : ""}>{cells[row]}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div class="row">
        <p class={`message ${verdict.tone}`} role="status">
          {verdict.text}
        </p>
        {offer && offer.inputs.length > 0 && verdict.tone === "sound" && (
          <button class="push" onClick={useOffer}>
            Use all {offer.inputs.length} inputs{moreInputs ? "" : " in a GP"}
          </button>
        )}
        <button class="push primary" disabled={verdict.tone !== "sound"} onClick={use}>
          Use these columns
        </button>
      </div>
    </Dialog>
  );
}
