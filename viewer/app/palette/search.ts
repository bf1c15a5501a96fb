interface Named {
  label: string;
  detail?: string;
}

/** Without letter case or accents, and with full-width letters and digits as plain ones. */
export function searchForm(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
}

/** Those that hold every word of the query, the best first. Equal ones keep their order. */
export function bestMatches<Item extends Named>(items: readonly Item[], query: string): Item[] {
  const wanted = searchForm(query);
  const words = wanted.split(/\s+/);
  const rankOf = (item: Item): number => {
    const label = searchForm(item.label);
    const whole = `${label} ${searchForm(item.detail ?? "")}`;
    const tests = [
      label === wanted,
      label.startsWith(wanted),
      words.every((word) => ` ${label}`.includes(` ${word}`)),
      words.every((word) => label.includes(word)),
      words.every((word) => whole.includes(word) || whole.replaceAll("-", "").includes(word)),
    ];
    return tests.indexOf(true);
  };
  return items
    .map((item) => ({ item, rank: rankOf(item) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}
