import type { View } from "#contract/api/view-schemas.ts";

/** How a feature reads and shows its parts of a view. */
export type ViewParts = {
  [Name in keyof View]?: {
    /** Undefined leaves the part out. */
    read(): View[Name];
    show(value: Exclude<View[Name], undefined>, whole: View): void;
  };
};

/** What this station looks at, gathered from the features that each own a part. */
export class Views {
  readonly #parts: ViewParts = {};

  add(parts: ViewParts): void {
    Object.assign(this.#parts, parts);
  }

  read(): View {
    const parts = Object.entries(this.#parts).map(([name, part]) => [name, part.read()]);
    return Object.fromEntries(parts.filter(([, value]) => value !== undefined));
  }

  show(view: View): void {
    for (const [name, part] of Object.entries(this.#parts)) {
      // The compiler cannot pair each part with its own value.
      const value = view[name as keyof View] as never;
      if (value !== undefined) part.show(value, view);
    }
  }
}
