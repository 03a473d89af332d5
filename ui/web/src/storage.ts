const prefix = "credence/";

/** With null, nothing outlasts the page. */
type Area = "localStorage" | "sessionStorage" | null;

/** One of the browser's two stores. Where the browser refuses, as in a sandboxed frame, texts last as long as the page. */
export class Store {
  #area: Area;
  #refused = new Map<string, string>();

  constructor(area: Area) {
    this.#area = area;
  }

  /** Whether the browser has taken everything that it was given. */
  get isSound(): boolean {
    return this.#refused.size === 0;
  }

  /** As it is now, since another tab may have changed it. */
  read(key: string): string {
    try {
      return this.#refused.get(key) ?? (this.#area && window[this.#area].getItem(prefix + key)) ?? "";
    } catch {
      return "";
    }
  }

  /** An empty text is forgotten. */
  write(key: string, text: string): void {
    if (this.#area === null) return void this.#refused.set(key, text);
    try {
      if (text) window[this.#area].setItem(prefix + key, text);
      else window[this.#area].removeItem(prefix + key);
      this.#refused.delete(key);
    } catch {
      this.#refused.set(key, text);
    }
  }
}
