import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { FormulaControl } from "./formula.tsx";
import type { Control, Group } from "./views.ts";
import { useSession } from "./session.ts";
import { Field, Icon, Slider, Tool } from "./widgets.tsx";

interface Props {
  control: Control;
}

function Label({ control }: Props): VNode {
  const [letter, subscript] = control.symbol.split("_");
  return (
    <span class="label">
      {control.label}{" "}
      <i>
        {letter}
        {subscript && <sub>{subscript}</sub>}
      </i>
    </span>
  );
}

/** The name, a lock if it can be learned, a reset and a typed field. */
function TypedRow({ control }: Props): VNode {
  const session = useSession();
  const { name, label, locked } = control;
  const [resets, setResets] = useState(0);
  const reset = (): void => {
    session.send({ do: "reset", name });
    setResets(resets + 1);
  };
  return (
    <div class="row">
      <Label control={control} />
      {locked !== null && (
        <Tool
          icon={locked ? "locked" : "unlocked"}
          label={`Keep ${label} fixed when optimising`}
          pressed={locked}
          onClick={() => session.send({ do: "lock", name })}
        />
      )}
      {control.canBeReset && <Tool icon="reset" label={`Reset ${label}`} onClick={reset} />}
      <Field
        key={resets}
        label={`${label}, typed`}
        text={control.text}
        onCommit={(text) => session.send({ do: "set", name, text })}
      />
    </div>
  );
}

function NumberControl({ control }: Props): VNode {
  const session = useSession();
  const { name, label, text, position, steps } = control;
  return (
    <>
      <TypedRow control={control} />
      <Slider
        label={label}
        valueText={text}
        position={position}
        steps={steps}
        onSlide={(at) => session.send({ do: "slide", name, position: at })}
      />
    </>
  );
}

/** With options, it is an expression that a click on each one's thumbnail builds. */
function TextControl({ control }: Props): VNode {
  const session = useSession();
  const [mode, setMode] = useState(session.fixtures.joinModes[0]?.name);
  return (
    <>
      <TypedRow control={control} />
      {control.options.length > 0 && (
        <div class="thumbnails">
          {session.fixtures.joinModes.map(({ name, label, help }) => (
            <button key={name} class="chip" title={help} aria-pressed={mode === name} onClick={() => setMode(name)}>
              {label}
            </button>
          ))}
          {control.options.map(({ name, label, help, path }) => (
            <button
              key={name}
              class="thumbnail"
              title={help}
              onClick={() => session.send({ do: "join", name: control.name, mode, text: name })}
            >
              <svg viewBox="0 0 200 80" aria-hidden="true">
                <path d={path} />
              </svg>
              {label}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

function Reset({ control: { name, label, canBeReset } }: Props): VNode | null {
  const session = useSession();
  if (!canBeReset) return null;
  return <Tool icon="reset" label={`Reset ${label}`} onClick={() => session.send({ do: "reset", name })} />;
}

function FlagControl({ control }: Props): VNode {
  const session = useSession();
  const { name, label, text } = control;
  return (
    <div class="row">
      <label class="check">
        <input
          type="checkbox"
          checked={text === "true"}
          onChange={(event) => session.send({ do: "set", name, text: String(event.currentTarget.checked) })}
        />
        {label}
      </label>
      <Reset control={control} />
    </div>
  );
}

function ChoiceControl({ control }: Props): VNode {
  const session = useSession();
  const { name, text, options } = control;
  return (
    <>
      <div class="row">
        {" "}
        <Label control={control} /> <Reset control={control} />{" "}
        <select
          aria-label={control.label}
          value={text}
          onChange={(event) => session.send({ do: "set", name, text: event.currentTarget.value })}
        >
          {options.map((option) => (
            <option key={option.name} value={option.name}>
              {option.label}
            </option>
          ))}
        </select>{" "}
      </div>
      <p class="note">{options.find((option) => option.name === text)?.help}</p>
    </>
  );
}

function TriggerControl({ control: { name, label, progress } }: Props): VNode {
  const session = useSession();
  return (
    <button class="push" onClick={() => session.send({ do: "trigger", name })}>
      {progress === null ? label : `Cancel (${Math.round(100 * progress)}% done)`}
    </button>
  );
}

const kinds = {
  number: NumberControl,
  text: TextControl,
  flag: FlagControl,
  choice: ChoiceControl,
  trigger: TriggerControl,
  formula: FormulaControl,
};

export function Controls({ groups }: { groups: Group[] }): VNode {
  const session = useSession();
  return (
    <>
      {groups.map((group) => (
        <details key={group.name} open={!group.folded}>
          <summary class="heading">
            {group.name} <Icon name="right" />
          </summary>
          {group.controls.map((control) => {
            const Kind = kinds[control.kind];
            return (
              <div key={control.name} class={`control ${control.kind}`} data-name={control.name} title={control.help}>
                <Kind control={control} />
              </div>
            );
          })}
          <div class="buttons">
            {group.actions.map(({ name, label, help }) => (
              <button key={name} class="push" title={help} onClick={() => session.send({ do: "action", name })}>
                {label}
              </button>
            ))}
          </div>
        </details>
      ))}
    </>
  );
}
