import { unpack } from "./packing.ts";
import { offerTypesetter } from "./typesetter.ts";
import type { GuidePage } from "./views.ts";

/** What a page was exported with. The core reads more of it than is listed here. */
export interface Content {
  theme?: string;
  isStudio?: boolean;
  reportsToPlatform?: boolean;
  course?: boolean;
  lesson?: string;
  /** The attributes of the <credence-lab> element that the page is the inside of. */
  figure?: Record<string, string>;
  /** Each bundled set's .npz, in Base64. */
  pictures?: Record<string, string>;
  guide?: GuidePage[];
  /** The outlines that the course's formulas give by number. */
  letters?: string[];
  /** The course, as more content, packed. */
  more?: string;
  /** Its script, packed. */
  typesetter?: string;
  /** The script that defines <credence-lab>, without the page that goes into it. */
  embedder?: string;
}

export async function unpackedContent(content: Content): Promise<Content> {
  if (content.typesetter) offerTypesetter(await unpack(content.typesetter));
  return { ...content, ...(content.more ? (JSON.parse(await unpack(content.more)) as Content) : {}) };
}
