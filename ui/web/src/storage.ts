const prefix = "credence/";

/** The reader's work from earlier visits; null where the browser keeps nothing, as in a sandboxed frame. */
export function keptWork(): Record<string, string> | null {
  try {
    const own = Object.entries<string>(localStorage).filter(([key]) => key.startsWith(prefix));
    return Object.fromEntries(own.map(([key, text]) => [key.slice(prefix.length), text]));
  } catch {
    return null;
  }
}

/** An empty text is forgotten. False if it could not be kept. */
export function keepWork(texts: Record<string, string>): boolean {
  try {
    for (const [key, text] of Object.entries(texts)) {
      if (text) localStorage.setItem(prefix + key, text);
      else localStorage.removeItem(prefix + key);
    }
    return true;
  } catch {
    return false;
  }
}
