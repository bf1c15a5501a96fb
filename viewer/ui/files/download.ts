/** The browser reads the file after the click, and does not say when it has. */
const KEEP_MS = 60_000;

export function download(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  follow(href, name);
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}

/**
 * Has the browser stream a file of any size to disk, under the name that the server gives it. A page never learns what
 * became of a link, so `request` first asks for the same file, as far as its headers. If that rejects, nothing is saved.
 */
export async function downloadStream(href: string, request: (signal: AbortSignal) => Promise<Response>): Promise<void> {
  const probe = new AbortController();
  await request(probe.signal);
  probe.abort();
  follow(href, "");
}

function follow(href: string, name: string): void {
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
