import type { VNode } from "preact";
import { CommandButton } from "./commands.tsx";
import type { TransportView, View } from "./views.ts";
import { useSession } from "./session.ts";
import { Slider } from "./widgets.tsx";

export function TransportBar({ state }: { state: TransportView }): VNode {
  const session = useSession();
  return (
    <div class="transport" role="group" aria-label="Playback">
      {state.buttons.map((command) => (
        <CommandButton key={command.id} command={command} />
      ))}
      {state.sliderLabel && <span class="note">{state.sliderLabel}</span>}
      <Slider
        label={state.sliderLabel || "Timeline"}
        valueText={state.sliderLabel ? `${state.position} of ${state.steps}` : state.count}
        position={state.position}
        steps={state.steps}
        onSlide={(position) => session.send({ do: "scrub", position })}
      />
      {/* The widest count holds the room, so that the slider keeps its length. */}
      <span class="count" data-widest={state.widestCount}>
        {state.count}
      </span>
    </div>
  );
}

export function Metrics({ metrics }: Pick<View, "metrics">): VNode {
  return (
    <dl class="metrics">
      {metrics.map(({ label, value, help }) => (
        <div key={label} title={help}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
