/** The page's URL fragment, read like a query. It never goes to the gateway. */
export function readFragment(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

/** Sets these fields, removes those that are undefined, and keeps the rest. It adds nothing to the history. */
export function changeFragment(fields: Record<string, string | undefined>): void {
  const fragment = readFragment();
  for (const [name, value] of Object.entries(fields)) {
    if (value === undefined) fragment.delete(name);
    else fragment.set(name, value);
  }
  const url = new URL(location.href);
  url.hash = `${fragment}`;
  if (url.href !== location.href) history.replaceState(null, "", url);
}
