import type { View } from "../../lib/views/view.ts";

/** How a feature reads and shows its parts of a view. */
export type ViewParts = {
  [Name in keyof View]?: { read(): Required<View>[Name]; show(value: Required<View>[Name]): void };
};

/** What this station looks at, gathered from the features that each own a part. */
export class Views {
  readonly #parts: ViewParts = {};

  add(parts: ViewParts): void {
    Object.assign(this.#parts, parts);
  }

  read(): View {
    return Object.fromEntries(Object.entries(this.#parts).map(([name, part]) => [name, part.read()]));
  }

  show(view: View): void {
    for (const [name, part] of Object.entries(this.#parts)) {
      // The compiler cannot pair each part with its own value.
      const value = view[name as keyof View] as never;
      if (value !== undefined) part.show(value);
    }
  }
}
