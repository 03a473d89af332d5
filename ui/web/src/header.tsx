import type { VNode } from "preact";

import { CommandButton } from "./commands.tsx";
import type { Header, View } from "./views.ts";
import { Tool } from "./widgets.tsx";

interface Props {
  view: View;
  header: Header;
  openMenu: () => void;
}

/** The title and the buttons beside it. On a small screen, those of the class "spare" are only in the menu. */
export function PageHeader({ view, header, openMenu }: Props): VNode {
  const { step, presenting } = view;
  const buttons = header.buttons.filter(({ id }) => !presenting || id === "present");
  return (
    <header>
      {header.navigator.isEnabled && <CommandButton command={header.navigator} named />}
      <h1>{view.title}</h1>
      {!presenting && <CommandButton command={header.undo} class={step ? "spare" : ""} />}
      {!presenting && <CommandButton command={header.redo} class="spare" />}
      {buttons.map((command) => (
        <CommandButton
          key={command.id}
          command={command}
          named={!presenting}
          class={presenting || command.icon === null ? "" : "spare"}
        />
      ))}
      {!presenting && <Tool icon="more" label="Menu" onClick={openMenu} />}
      {header.controls.isEnabled && <CommandButton command={header.controls} />}
      {/* Last in the row, so that they stay under the pointer while each step's own buttons come and go. */}
      {(step || presenting) && (
        <div class="steps">
          <CommandButton command={header.back} />
          <span role="status">{step?.counter}</span>
          <CommandButton command={header.forward} />
        </div>
      )}
    </header>
  );
}
