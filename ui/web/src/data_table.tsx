import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Form } from "./forms.tsx";
import type { Rows, View } from "./views.ts";
import { useSession } from "./session.ts";
import { Dialog, Field, Tool } from "./widgets.tsx";

const pageRows = 25;

/** The points as a table, which is how a keyboard adds, moves and removes them. */
export function DataTable({ view, onClose }: { view: View; onClose: () => void }): VNode {
  const session = useSession();
  const [first, setFirst] = useState(0);
  const { names, rows, count } = session.core.send<Rows>({ do: "rows", first, count: pageRows }).json;
  const add = (form: HTMLFormElement): void => {
    if (session.send({ do: "addRow", cells: new FormData(form).getAll("cell") })) {
      form.reset();
      form.querySelector("input")?.focus();
    }
  };
  return (
    <Dialog title="The data" onClose={onClose}>
      <Form class="scrolls" onSubmit={add}>
        <table class="editable">
          <thead>
            <tr>
              {["Row", ...names].map((name) => (
                <th>{name}</th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            <tr>
              <th>New</th>
              {names.map((name) => (
                <td>
                  <input type="text" name="cell" aria-label={`New ${name}`} autocomplete="off" />
                </td>
              ))}
              <td>
                <button class="push">Add</button>
              </td>
            </tr>
            {rows.map((cells, i) => (
              // Enter in one of these rows commits the cell, and adds nothing.
              <tr
                onKeyDown={(event) =>
                  event.key === "Enter" && event.target instanceof HTMLInputElement && commit(event, event.target)
                }
              >
                <th>{first + i + 1}</th>
                {cells.map((text, column) => (
                  <td>
                    <Field
                      label={`${names[column]} of row ${first + i + 1}`}
                      text={text}
                      onCommit={(typed) => session.send({ do: "setRow", row: first + i, column, text: typed })}
                    />
                  </td>
                ))}
                <td>
                  <Tool
                    icon="close"
                    label={`Remove row ${first + i + 1}`}
                    onClick={() => session.send({ do: "removeRow", row: first + i })}
                  />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </Form>
      <div class="row">
        <p class={`message ${view.status.tone}`} role="status">
          {view.status.tone === "error" ? view.status.text : `${count.toLocaleString("en")} in all`}
        </p>
        <Tool icon="previous" label="Earlier rows" disabled={first === 0} onClick={() => setFirst(first - pageRows)} />
        <Tool
          icon="next"
          label="Later rows"
          disabled={first + pageRows >= count}
          onClick={() => setFirst(first + pageRows)}
        />
      </div>
    </Dialog>
  );
}

function commit(event: KeyboardEvent, field: HTMLInputElement): void {
  event.preventDefault();
  field.blur();
  field.focus();
}
