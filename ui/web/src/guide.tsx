import { type ComponentChildren, Fragment, type VNode } from "preact";
import { useState } from "preact/hooks";
import { lowered } from "./caption.tsx";
import { useSession } from "./session.ts";
import type { GuidePage } from "./views.ts";
import { Dialog } from "./widgets.tsx";

interface PartsProps {
  page: GuidePage;
  /** Renders a reference to a lesson. */
  link: (place: string, label: string) => ComponentChildren;
}

export function GuideParts({ page, link }: PartsProps): VNode {
  return (
    <>
      {page.parts.map(({ heading, about, rows }) => (
        <>
          {heading && <h3>{heading}</h3>}
          {about && <p class="note">{about}</p>}
          <dl>
            {rows.map(({ label, text, links, opens }) => (
              <Fragment key={label}>
                <dt>{opens ? link(opens, label) : lowered(label)}</dt>
                <dd>
                  {lowered(text)} {links.map((each) => link(each.lesson, each.label))}
                </dd>
              </Fragment>
            ))}
          </dl>
        </>
      ))}
    </>
  );
}

/** The course's map, paths, notation and glossary, or a lesson's own terms. */
export function Guide({ onClose }: { onClose: () => void }): VNode {
  const session = useSession();
  const [shown, setShown] = useState(session.guide[0]);
  const single = session.guide.length === 1;
  const link = (name: string, label: string): VNode => (
    <button
      class="link"
      onClick={() => {
        session.send({ do: "goTo", name });

        onClose();
      }}
    >
      {label}
    </button>
  );
  return (
    <Dialog title={single ? "Glossary" : "Guide"} onClose={onClose}>
      {!single && (
        <div class="buttons">
          {session.guide.map((page) => (
            <button class="chip" aria-pressed={page === shown} onClick={() => setShown(page)}>
              {page.title}
            </button>
          ))}
        </div>
      )}
      <div key={shown?.title} class="scrolls guide" tabIndex={0} role="group" aria-label={shown?.title}>
        {shown && <GuideParts page={shown} link={link} />}
      </div>
    </Dialog>
  );
}
