/**
 * Finds an aircraft's grounding. Names decide where both have one, since ids are reused. Otherwise the id does, so that a
 * grounded aircraft does not escape by being heard without its name.
 */
export function groundingFinder<Grounding extends { id: number; name: string | null }>(
  groundings: readonly Grounding[],
): (id: number, name: string | null) => Grounding | undefined {
  const byId = new Map(groundings.map((one) => [one.id, one]));
  const byName = new Map(groundings.map((one) => [one.name, one]));
  const unnamed = new Map(groundings.filter(({ name }) => name === null).map((one) => [one.id, one]));
  return (id, name) => (name === null ? (unnamed.get(id) ?? byId.get(id)) : (byName.get(name) ?? unnamed.get(id)));
}
