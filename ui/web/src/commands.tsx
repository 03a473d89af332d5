// The application's commands, as buttons and menus.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";

import { useSession } from "./session.ts";
import type { CommandView, MenuView, Panel } from "./views.ts";
import { Dialog, Tool } from "./widgets.tsx";

interface ButtonProps {
  command: CommandView;
  /** Whether the label shows beside the icon, where there is room. */
  named?: boolean;
  class?: string;
}

export function CommandButton({ command, named, ...rest }: ButtonProps): VNode {
  const session = useSession();
  const { id, icon, buttonLabel, isEnabled, isChecked } = command;
  const run = (): void => session.run(id);
  if (icon === null) {
    return (
      <button
        type="button"
        class={`push ${rest.class ?? ""}`}
        title={command.help || undefined}
        aria-pressed={isChecked ?? undefined}
        aria-disabled={!isEnabled}
        onClick={isEnabled ? run : undefined}
      >
        {buttonLabel}
      </button>
    );
  }
  return (
    <Tool
      icon={icon}
      label={buttonLabel}
      named={named}
      class={rest.class}
      pressed={isChecked ?? undefined}
      disabled={!isEnabled}
      onClick={run}
    />
  );
}

interface EntriesProps {
  commands: CommandView[];
  /** The name of the panel that they are for. */
  panel?: string;
  onClose: () => void;
}

function Entries({ commands, panel, onClose }: EntriesProps): VNode {
  const session = useSession();
  const choose = (id: string): void => {
    onClose();
    session.run(id, panel);
  };
  return (
    <>
      {commands.map(({ id, label, keys, isChecked }) => (
        <button
          key={id}
          class="entry"
          data-key={keys[0]}
          aria-pressed={isChecked ?? undefined}
          onClick={() => choose(id)}
        >
          {label}
        </button>
      ))}
    </>
  );
}

function Section({ menu, onClose }: { menu: MenuView; onClose: () => void }): VNode | null {
  const enabled = menu.entries.filter(({ isEnabled }) => isEnabled);
  const inSubmenu = (name: string): CommandView[] => enabled.filter(({ submenu }) => submenu === name);
  const submenus = new Set(enabled.map(({ submenu }) => submenu).filter(Boolean));
  if (enabled.length === 0) return null;
  return (
    <section>
      <h3 class="heading">{menu.title}</h3>
      <Entries commands={inSubmenu("")} onClose={onClose} />
      {[...submenus].map((name) => (
        <details key={name}>
          <summary class="entry">{name}</summary>
          <Entries commands={inSubmenu(name)} onClose={onClose} />
        </details>
      ))}
    </section>
  );
}

/** Every command that can be run now. */
export function PageMenu({ onClose }: { onClose: () => void }): VNode {
  const session = useSession();
  const menus = useMemo(() => session.ask<MenuView[]>({ do: "menus" }), []);
  return (
    <Dialog title="Menu" isWide onClose={onClose}>
      <div class="menu sections">
        {menus.map((menu) => (
          <Section key={menu.title} menu={menu} onClose={onClose} />
        ))}
      </div>
    </Dialog>
  );
}

export function PanelMenu({ panel, onClose }: { panel: Panel; onClose: () => void }): VNode {
  const session = useSession();
  const commands = useMemo(() => session.ask<CommandView[]>({ do: "panelMenu" }), []);
  return (
    <Dialog title={panel.title || "Panel"} onClose={onClose}>
      <div class="menu">
        <Entries commands={commands} panel={panel.name} onClose={onClose} />
      </div>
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
