import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { save } from "./files.ts";
import { Form, TextToCopy } from "./forms.tsx";
import type { HelpSection, StepCard, View } from "./views.ts";
import { decode, embedded, fromBase64, fromBase85, inflate } from "./packing.ts";
import { useSession } from "./session.ts";
import { Dialog } from "./widgets.tsx";

interface Props {
  view: View;
  onClose: () => void;
}

/** For a browser that does not let the page copy it. */
export function LinkDialog({ link, onClose }: { link: string; onClose: () => void }): VNode {
  return (
    <Dialog title="A link to this" onClose={onClose}>
      <TextToCopy label="The link" text={link} />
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

export function Help({ onClose }: Pick<Props, "onClose">): VNode {
  const session = useSession();
  const [sections] = useState(() => session.ask<HelpSection[]>({ do: "help" }));
  return (
    <Dialog title="Mouse, touch and keys" onClose={onClose}>
      <div class="scrolls" tabIndex={0} role="group" aria-label="Gestures and keys">
        <table class="help">
          {sections.map(({ title, rows }) => (
            <tbody key={title}>
              <tr>
                <th class="heading" colSpan={2}>
                  {title}
                </th>
              </tr>
              {rows.map(({ input, effect }) => (
                <tr>
                  <th scope="row">{input}</th>
                  <td>{effect}</td>
                </tr>
              ))}
            </tbody>
          ))}
        </table>
      </div>
    </Dialog>
  );
}

/** Every step of the open lesson, to jump to. */
export function Overview({ onClose }: Pick<Props, "onClose">): VNode {
  const session = useSession();
  const [cards] = useState(() => session.ask<StepCard[]>({ do: "overview" }));
  const open = (number: number): void => {
    onClose();
    session.send({ do: "showStep", index: number - 1 });
  };
  useEffect(() => document.querySelector<HTMLElement>(".overview [aria-current]")?.focus(), []);
  return (
    <Dialog title="Overview of the steps" isWide onClose={onClose}>
      <div class="overview">
        {cards.map(({ number, summary, kind, isOpen }) => (
          <button key={number} class="push" aria-current={isOpen ? "step" : undefined} onClick={() => open(number)}>
            <span class="note">
              {number} · {kind}
            </span>
            {summary}
          </button>
        ))}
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
