import { unzlibSync, zlibSync } from "fflate";
import { withLetters } from "../outlines.ts";
import { decode, encode, fromBase64, joined } from "../packing.ts";
import type { Session } from "../session.ts";

const completed = new Map<string, string>();

function completedPicture(packed: string, letters: string[]): string {
  try {
    // The length comes first, and nothing is unpacked past the limit of a picture.
    const out = new Uint8Array(Math.min(new DataView(fromBase64(packed).buffer).getUint32(0), 2_000_000));
    const svg = decode(unzlibSync(fromBase64(packed).slice(4), { out }));
    const whole = encode(withLetters(svg, letters));
    if (whole.length === out.length) return packed;
    const length = new DataView(new ArrayBuffer(4));
    length.setUint32(0, whole.length);
    return btoa(
      Array.from(joined([new Uint8Array(length.buffer), zlibSync(whole)]), (byte) => String.fromCharCode(byte)).join(
        "",
      ),
    );
  } catch {
    return packed; // a damaged picture stays as its file had it
  }
}

/** A lesson's text for use outside this page. Maths that came from the course gets the outlines of its letters. */
export function standalone(session: Session, lessonText: string): string {
  return lessonText.replace(/(?<=\nsvg = ")[^"]+/g, (packed) => {
    const picture = completed.get(packed) ?? completedPicture(packed, session.letters);
    completed.set(packed, picture);
    return picture;
  });
}

/** Throws if the editor's lesson has no steps, or is past a limit. */
export const draftText = (session: Session): string =>
  standalone(session, decode(session.core.send({ do: "draftText" }).bytes));
