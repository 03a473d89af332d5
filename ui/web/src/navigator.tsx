import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";

import { lowered } from "./caption.tsx";
import { useSession } from "./session.ts";
import type { NavigationRow } from "./views.ts";

function Row({ row }: { row: NavigationRow }): VNode {
  const session = useSession();
  if (row.kind === "heading") return <p class="heading">{row.text}</p>;
  if (row.kind === "definition") return <p class="entry">{lowered(row.text)}</p>;
  return (
    <button
      class="entry"
      aria-current={row.isOpen ? "page" : undefined}
      onClick={() => session.send({ do: "goTo", name: row.place })}
    >
      {row.progress && <span class="progress">{row.progress}</span>}
      {row.text}
    </button>
  );
}

/** The course and the labs under their sections, with a search through both. */
export function Navigator({ place }: { place: string }): VNode {
  const session = useSession();
  const [query, setQuery] = useState("");
  const inLesson = place.includes(":");
  const [showsCourse, setShowsCourse] = useState(inLesson);
  useEffect(() => setShowsCourse(inLesson), [inLesson]);
  const rows = useMemo(
    () => session.ask<NavigationRow[]>({ do: "navigation", on: showsCourse, text: query }),
    [showsCourse, query, place, session.edits],
  );
  const openFirst = (): void => {
    const first = rows.find(({ kind }) => kind === "entry");
    if (first) session.send({ do: "goTo", name: first.place });
  };
  const showTab = (isCourse: boolean): void => {
    setShowsCourse(isCourse);
    setQuery("");
  };
  return (
    <nav aria-label="Lessons and labs">
      <input
        type="search"
        placeholder="Search…"
        aria-label="Search the course and the labs"
        value={query}
        onInput={(event) => setQuery(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && openFirst()}
      />
      <div class="buttons">
        {[true, false].map((isCourse) => (
          <button class="chip" aria-pressed={showsCourse === isCourse} onClick={() => showTab(isCourse)}>
            {isCourse ? "Course" : "Labs"}
          </button>
        ))}
        <button
          class="chip"
          title="The course's map, paths, notation and glossary"
          onClick={() => session.run("course_guide")}
        >
          Guide
        </button>
      </div>
      <div class="entries">
        {rows.map((row) => (
          <Row key={row.place || row.text} row={row} />
        ))}
      </div>
    </nav>
  );
}
