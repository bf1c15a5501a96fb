/** The first of `nameFor(1)`, `nameFor(2)`… that none of the others has, counting on from their number. */
export function unusedName(others: readonly { name: string }[], nameFor: (number: number) => string): string {
  const taken = new Set(others.map(({ name }) => name));
  let number = others.length + 1;
  while (taken.has(nameFor(number))) number++;
  return nameFor(number);
}
