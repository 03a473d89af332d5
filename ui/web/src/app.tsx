import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { PageMenu, PanelMenu } from "./commands.tsx";
import { Controls } from "./controls.tsx";
import { DataTable } from "./data_table.tsx";
import { FilePickers } from "./file_pickers.tsx";
import { PageHeader } from "./header.tsx";
import { HomeworkBar } from "./homework.tsx";
import { pressKey } from "./keys.ts";
import { Navigator } from "./navigator.tsx";
import { SpeakerNotes } from "./notes.tsx";
import { Plots } from "./plots.tsx";
import type { DialogRenderer, Service, Shell } from "./shell.ts";
import { Editor } from "./studio/editor.tsx";
import type { Studio } from "./studio/studio.tsx";
import { type Screen, useSession } from "./session.ts";
import { PresenterOverlay } from "./presenter_overlay.tsx";
import { Derivation, StepText } from "./step.tsx";
import { Metrics, TransportBar } from "./transport.tsx";
import type { Group, LayoutView, View } from "./views.ts";
import { useWindowEvent } from "./widgets.tsx";

/** The lab's summary and the switches for its panels, or whichever of them the layout puts in that place. */
function LabIntro({ view, place }: { view: View; place: LayoutView["summary"] }): VNode {
  const session = useSession();
  return (
    <>
      {view.layout.summary === place && <p class="summary">{view.summary}</p>}
      {view.layout.panelSwitches === place && (
        <div class="chips" role="group" aria-label="Panels">
          {view.panelSwitches.map(({ name, label, help, on }) => (
            <button
              key={name}
              class="chip"
              title={help}
              aria-pressed={on}
              onClick={() => session.send({ do: "togglePanel", name })}
            >
              {label}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

interface MainProps {
  view: View;
  controls: Group[];
  openPanelMenu: (name: string) => void;
}

/** The words and the plots. */
function Main({ view, controls, openPanelMenu }: MainProps): VNode {
  const { step, presenting, layout } = view;
  return (
    <main key={layout.isSingleColumn ? view.place : ""} tabIndex={step?.slide ? 0 : undefined}>
      {step?.homework && <HomeworkBar homework={step.homework} />}
      {step && (
        <StepText
          key={`${view.place} ${view.draft?.serial} ${presenting} ${step.question === null}`}
          step={step}
          presenting={presenting}
        />
      )}
      <LabIntro view={view} place="abovePlots" />
      {layout.showsControlStrip && (
        <div key={view.place} class="strip">
          <Controls groups={controls} />
        </div>
      )}
      <div key="body" class="body">
        {step && step.why.length > 0 && <Derivation step={step} presenting={presenting} />}
        {!step?.slide && <Plots key="plots" view={view} column={layout.isSingleColumn} openMenu={openPanelMenu} />}
      </div>
      {layout.isSingleColumn && !step && <Metrics metrics={view.metrics} />}
    </main>
  );
}

const panelMenuOf =
  (name: string): DialogRenderer =>
  (view, close) => {
    const panel = view.panels.find((each) => each.name === name);
    return panel && <PanelMenu panel={panel} onClose={close} />;
  };

interface AppProps extends Screen {
  services: Record<string, Service>;
  studio: Studio | undefined;
}

/** The whole page, which is the same for every lab and lesson. */
export function App({ view, header, controls, editor, services, studio }: AppProps): VNode {
  const session = useSession();
  const { step, presenting, layout, status } = view;
  const [dialog, setDialog] = useState<{ render: DialogRenderer }>();
  const [notes, showNotes] = useState<Window | null>(null);
  const show = (render: DialogRenderer): void => setDialog({ render });
  const shell: Shell = { session, view, show, showNotes };
  session.serve = (request) => services[request.service]?.(shell, request);
  useWindowEvent("keydown", (event) => pressKey(session, event, presenting));

  return (
    <div
      class={`page ${layout.isSingleColumn ? "column" : ""} ${presenting ? "presenting" : ""} ${layout.showsEditor ? "editing" : ""}`}
      data-place={view.place}
    >
      <PageHeader view={view} header={header} openMenu={() => show((_, close) => <PageMenu onClose={close} />)} />
      {layout.showsNavigator && <Navigator place={view.place} />}
      {layout.showsNavigator && layout.navigatorFloats && (
        <div class="shade" onClick={() => session.send({ do: "putAwayNavigator" })} />
      )}
      {layout.showsEditor && editor && studio && (
        <Editor editor={editor} width={layout.editorWidth} storage={studio.drafts.state} />
      )}
      <Main view={view} controls={controls} openPanelMenu={(name) => show(panelMenuOf(name))} />
      <section class="footer" aria-label="Playback and figures">
        {view.transport && <TransportBar state={view.transport} />}
        {!layout.isSingleColumn && !step && <Metrics metrics={view.metrics} />}
      </section>
      {layout.showsControlColumn && (
        <aside key={view.lab} class={step?.hasFewControls ? "few" : ""} aria-label="Controls">
          <LabIntro view={view} place="inControlColumn" />
          <Controls groups={controls} />
        </aside>
      )}
      <footer class={`message ${status.tone}`} tabIndex={status.tone === "hint" ? undefined : 0}>
        <span role="status">{step && status.tone === "hint" ? "" : status.text}</span>
      </footer>
      <FilePickers shell={shell} />
      {presenting && <PresenterOverlay tools={view.tools} />}
      {notes && <SpeakerNotes view={view} screen={notes} onClose={() => showNotes(null)} />}
      {layout.showsTable && <DataTable view={view} onClose={() => session.run("table")} />}
      {dialog?.render(view, () => setDialog(undefined))}
    </div>
  );
}
