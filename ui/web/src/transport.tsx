import type { VNode } from "preact";
import type { Transport, View } from "./messages.ts";
import { useSession } from "./session.ts";
import { Slider, Tool } from "./widgets.tsx";

export function TransportBar({ state }: { state: Transport }): VNode {
  const session = useSession();
  const disabled = !state.enabled;
  const move = (icon: string, label: string, steps: number, toEnd: boolean): VNode => (
    <Tool
      icon={icon}
      label={label}
      disabled={disabled}
      onClick={() => session.send({ do: "move", steps, on: toEnd })}
    />
  );
  return (
    <div class="transport" role="group" aria-label="Playback">
      {move("first", "Back to the start", -1, true)}
      {state.goesBack && move("previous", "One step back", -1, false)}
      <Tool
        icon={state.playing ? "pause" : "play"}
        label={state.playing ? "Pause" : "Play"}
        disabled={disabled}
        onClick={() => session.send({ do: "play" })}
      />
      {move("next", "One step on", 1, false)}
      {move("last", "On to the end", 1, true)}
      {state.shuffles && (
        <Tool
          icon="shuffle"
          label="Shuffle the order"
          disabled={disabled}
          onClick={() => session.send({ do: "action", name: "shuffle" })}
        />
      )}
      {state.sliderLabel && <span class="note">{state.sliderLabel}</span>}
      <Slider
        label={state.sliderLabel || "Timeline"}
        valueText={state.sliderLabel ? `${state.position} of ${state.steps}` : state.count}
        position={state.position}
        steps={state.steps}
        onSlide={(position) => session.send({ do: "scrub", position })}
      />
      {/* The widest count holds the room, so that the slider keeps its length. */}
      <span class="count" data-widest={state.count.replace(/^\S+ of (\S+)/, "$1 of $1")}>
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
