import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { useSession } from "../session.ts";
import type { EditorField } from "../views.ts";
import { Tool } from "../widgets.tsx";
import { EditorText } from "./editor_text.tsx";

interface Props {
  field: EditorField;
  onEdit: (value: unknown) => void;
}

function TextField({ field, onEdit }: Props): VNode {
  return <EditorText field={field} label={field.label} placeholder={field.hint} text={field.text} onEdit={onEdit} />;
}

function NumberField({ field, onEdit }: Props): VNode {
  const [first] = useState(field.text);
  return (
    <input
      type="text"
      name={field.id}
      inputMode="decimal"
      aria-label={field.label}
      placeholder={field.hint}
      defaultValue={first}
      onInput={({ currentTarget }) => onEdit(currentTarget.value)}
    />
  );
}

function SwitchField({ field, onEdit }: Props): VNode {
  return (
    <label class="check" title={field.hint}>
      <input
        type="checkbox"
        name={field.id}
        checked={field.isOn}
        onChange={({ currentTarget }) => onEdit(currentTarget.checked)}
      />
      {field.label}
    </label>
  );
}

function MenuField({ field, onEdit }: Props): VNode {
  return (
    <select
      name={field.id}
      aria-label={field.label}
      title={field.hint}
      value={field.text}
      onChange={({ currentTarget }) => onEdit(currentTarget.value)}
    >
      {field.choices.map(({ value, label }) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

/** The names stay in the order in which they were ticked. */
function Checklist({ field: { label, hint, choices, ticked }, onEdit }: Props): VNode {
  const toggle = (name: string): void =>
    onEdit(ticked.includes(name) ? ticked.filter((each) => each !== name) : [...ticked, name]);
  return (
    <div class="checklist" role="group" aria-label={label} title={hint}>
      {choices.map((choice) => (
        <label key={choice.value} class="check">
          <input type="checkbox" checked={ticked.includes(choice.value)} onChange={() => toggle(choice.value)} />
          {choice.label}
        </label>
      ))}
    </div>
  );
}

function RowsField({ field, onEdit }: Props): VNode {
  const [rows, setRows] = useState(field.rows.map((cells, key) => ({ key, cells })));
  const nextKey = useRef(rows.length);
  const change = (next: typeof rows): void => {
    setRows(next);
    onEdit(next.map(({ cells }) => cells));
  };
  const edit = (row: number, column: number, text: string): void =>
    change(
      rows.map(({ key, cells }) => ({
        key,
        cells: cells.map((cell, at) => (key === row && at === column ? text : cell)),
      })),
    );
  return (
    <>
      {rows.map(({ key, cells }, place) => (
        <div key={key} class="editor-row">
          <span class="note">{place + 1}</span>
          <div>
            {field.columns.map((name, column) => (
              <EditorText
                field={field}
                label={`${field.label} ${place + 1}: ${name}`}
                placeholder={name}
                text={cells[column] ?? ""}
                onEdit={(text) => edit(key, column, text)}
              />
            ))}
          </div>
          <Tool
            icon="close"
            label={`${field.label}: remove row ${place + 1}`}
            onClick={() => change(rows.filter((row) => row.key !== key))}
          />
        </div>
      ))}
      <button
        class="push"
        aria-label={`${field.label}: add a row`}
        onClick={() => setRows([...rows, { key: nextKey.current++, cells: field.columns.map(() => "") }])}
      >
        Add a row
      </button>
    </>
  );
}

const kinds = {
  text: TextField,
  number: NumberField,
  switch: SwitchField,
  menu: MenuField,
  checklist: Checklist,
  rows: RowsField,
};

export function LabelledField({ field }: { field: EditorField }): VNode {
  const session = useSession();
  const Kind = kinds[field.kind];
  return (
    <div class="editor-field">
      {field.kind !== "switch" && <p class="note">{field.label}</p>}
      <Kind field={field} onEdit={(value) => session.send({ do: "setField", name: field.id, value })} />
    </div>
  );
}
