/** For messages: the first few, and how many more there are. */
export function someOf(items: ReadonlyArray<string | number>, most = 10): string {
  const named = items.slice(0, most).join(", ");
  return items.length > most ? `${named} and ${items.length - most} more` : named;
}
