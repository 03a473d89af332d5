import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { save, saveOutput, savePanel, saveResults } from "./files.ts";
import { Form, TextToCopy } from "./forms.tsx";
import type { Panel, View } from "./messages.ts";
import { decode, embedded, fromBase64, fromBase85, inflate } from "./packing.ts";
import { useSession } from "./session.ts";
import { Dialog } from "./widgets.tsx";

interface Props {
  view: View;
  onClose: () => void;
}

/** A command's words and what it does; false where it does not apply. */
export type MenuEntry = [label: string, run: () => unknown] | false;

function Entries({ entries, onClose }: { entries: MenuEntry[]; onClose: () => void }): VNode {
  const choose = (run: () => unknown): void => {
    onClose();
    run();
  };
  return (
    <div class="menu">
      {entries.map(
        (entry) =>
          entry && (
            <button class="entry" onClick={() => choose(entry[1])}>
              {entry[0]}
            </button>
          ),
      )}
    </div>
  );
}

export function PanelMenu({ view, panel, onClose }: Props & { panel: Panel }): VNode {
  const session = useSession();
  const saveAs = (format: string) => () => session.attempt(savePanel(session, view, panel.name, format));
  const entries: MenuEntry[] = [
    [view.filled ? "Show all panels" : "Fill the page", () => session.send({ do: "fill", name: panel.slot })],
    ["Reset zoom and layers", () => session.send({ do: "resetView" })],
    ["Save as PNG", saveAs("png")],
    ["Save as SVG", saveAs("svg")],
    ["Save the numbers as CSV", saveAs("csv")],
  ];
  return (
    <Dialog title={panel.title || "Panel"} onClose={onClose}>
      <Entries entries={entries} onClose={onClose} />
      {panel.layers.map(({ name, label, on }) => (
        <label key={name} class="check">
          <input
            type="checkbox"
            checked={on}
            onChange={() => session.send({ do: "toggleLayer", name: panel.slot, text: name })}
          />
          {label}
        </label>
      ))}
    </Dialog>
  );
}

/** For a browser that does not let the page copy it. */
export function LinkDialog({ link, onClose }: { link: string; onClose: () => void }): VNode {
  return (
    <Dialog title="A link to this" onClose={onClose}>
      <TextToCopy label="The link" text={link} />
    </Dialog>
  );
}

interface MenuProps extends Props {
  first: MenuEntry[];
  last: MenuEntry[];
  showLink: (link: string) => void;
}

export function PageMenu({ view, first, last, showLink, onClose }: MenuProps): VNode {
  const session = useSession();
  const copyLink = async (): Promise<void> => {
    const link = await session.address.link();
    const contents = session.core.send<{ text: string }>({ do: "linkNotices" }).json.text;
    try {
      await navigator.clipboard.writeText(link);
      session.say(`The link is copied. ${contents}`);
    } catch {
      showLink(link);
      session.say(contents && `The link is ready to copy. ${contents}`);
    }
  };
  const entries: MenuEntry[] = [
    ...first,
    ["Copy a link to this", () => session.attempt(copyLink())],
    ["Save the scene", () => save(session, `${view.lab}.credence`, session.core.send({ do: "sceneText" }).bytes)],
    (!view.step || view.step.canExplore) && [
      "Save the results as JSON",
      () => session.attempt(saveResults(session, view.lab)),
    ],
    ...view.outputs.map(
      (output): MenuEntry =>
        (!view.step || view.step.canExplore) && [
          `Export ${output.label}`,
          () => session.attempt(saveOutput(session, output, view.outputs)),
        ],
    ),
    ...last,
  ];
  return (
    <Dialog title="Menu" onClose={onClose}>
      <Entries entries={entries} onClose={onClose} />
      <div class="buttons themes" role="group" aria-label="Theme">
        {Object.keys(session.fixtures.themes).map((name) => (
          <button key={name} class="push" aria-pressed={view.theme === name} onClick={() => session.setTheme(name)}>
            {name}
          </button>
        ))}
      </div>
    </Dialog>
  );
}

/** Small multiples, limits, scales, the legend and labels. A page has only its own font. */
export function FigureOptions({ view, onClose }: Props): VNode {
  const session = useSession();
  const [{ options }] = useState(
    () => session.core.send<{ options: Record<string, string>[] }>({ do: "figureOptions" }).json,
  );
  const apply = (form: HTMLFormElement): void => {
    if (session.send({ do: "arrange", texts: Object.fromEntries(new FormData(form)) })) onClose();
  };
  return (
    <Dialog title="Arrange the figure" onClose={onClose}>
      <Form class="fields wide" onSubmit={apply}>
        {options.map(({ name, label, example, text }) => (
          <label key={name} hidden={name === "font"}>
            {label}
            <input
              type="text"
              name={name}
              placeholder={example}
              defaultValue={text}
              autocapitalize="off"
              spellcheck={false}
            />
          </label>
        ))}
        <button class="push primary">Show</button>
      </Form>
      <p class="message error" role="status">
        {view.status.tone === "error" && view.status.text}
      </p>
    </Dialog>
  );
}

const gestures = {
  "Click or tap; drag": "Add a point; move a point, a probe or a grip",
  "Right-click, long press, Delete": "Remove the point",
  "Shift-drag": "Spray points",
  "Wheel, pinch, + and −": "Zoom. In a frame, and where the panels scroll, hold Ctrl for the wheel",
  "Middle-drag, Space-drag, two fingers": "Pan",
  "Double-click an axis": "Fit it",
  "Click a legend entry": "Hide or show its layer",
  "Arrow keys; N; Enter": "On a plot: move a grip; choose the next one; fill the page",
  "Arrow keys, when sketching": "Choose a place, and move the line there",
  G: "On a plot: explain the legend's next entry",
  "Edit the data, in the menu": "Add, move and remove points by keyboard",
  "Ctrl+Z; Ctrl+Shift+Z": "Undo; redo",
  "Page Down, Page Up": "Move through a lesson",
  "F; Escape": "Present; stop",
  "B; P; E; S; L": "When presenting: blank; pen; erase; spotlight; cover the layers",
};

export function Help({ onClose }: Pick<Props, "onClose">): VNode {
  return (
    <Dialog title="Mouse, touch and keys" onClose={onClose}>
      <div class="scrolls" tabIndex={0} role="group" aria-label="Gestures and keys">
        <table class="help">
          {Object.entries(gestures).map(([gesture, effect]) => (
            <tr>
              <th scope="row">{gesture}</th>
              <td>{effect}</td>
            </tr>
          ))}
        </table>
      </div>
    </Dialog>
  );
}

export function About({ onClose }: Pick<Props, "onClose">): VNode {
  const session = useSession();
  const [notices, setNotices] = useState("");
  useEffect(
    () =>
      session.attempt(
        inflate(fromBase64(embedded("notices")), "gzip")
          .then(decode)
          .then(setNotices),
      ),
    [],
  );
  return (
    <Dialog
      title={`About ${document.querySelector<HTMLMetaElement>("meta[name=generator]")?.content}`}
      onClose={onClose}
    >
      <p>
        Bayesian machine learning, live. This page works offline and sends nothing anywhere. It is free software under
        the GNU General Public License, version 3, with no warranty, and its source code is inside this file.
      </p>
      <button class="push" onClick={() => save(session, "credence-web-source.tar.xz", fromBase85(embedded("source")))}>
        Save the source code
      </button>
      <pre class="scrolls" tabIndex={0} role="group" aria-label="Licences and credit">
        {notices}
      </pre>
    </Dialog>
  );
}
