// A fence's outline as the text that people edit: north and east in metres, a corner on each line.
import type { Fence } from "#client/index.ts";
import { numberFromText } from "#ui/language/quantities.ts";

export type Corner = Fence["pointsCm"][number];

export function textOfCorners(cornersCm: readonly Corner[]): string {
  return cornersCm.map(({ x, y }) => `${Math.round(x) / 100}, ${Math.round(y) / 100}`).join("\n");
}

/** Lines are counted from 0. Empty ones are skipped. */
export function readCorners(text: string): { cornersCm: Corner[]; lines: number[]; badLine: number | undefined } {
  const cornersCm: Corner[] = [];
  const lines: number[] = [];
  let badLine: number | undefined;
  for (const [line, words] of text.split("\n").entries()) {
    const fields = words.normalize("NFKC").match(/[^\s,;]+/g);
    if (!fields) continue;
    const [x, y] = fields.map((field) => Math.round(numberFromText(field) * 100));
    if (fields.length === 2 && Number.isFinite(x + y)) {
      cornersCm.push({ x, y });
      lines.push(line);
    } else badLine ??= line;
  }
  return { cornersCm, lines, badLine };
}

export function enclosesNothing(corners: readonly Corner[]): boolean {
  return corners.every((corner, at) => at < 2 || turn(corners[0], corners[at - 1], corner) === 0);
}

/** Edges that merely touch do not count. */
export function crossesItself(corners: readonly Corner[]): boolean {
  const after = (at: number): Corner => corners[(at + 1) % corners.length];
  const parts = (edge: number, other: number): boolean =>
    turn(corners[edge], after(edge), corners[other]) * turn(corners[edge], after(edge), after(other)) < 0;
  return corners.some((_, edge) =>
    corners.some((_, other) => other > edge && parts(edge, other) && parts(other, edge)),
  );
}

function turn(a: Corner, b: Corner, c: Corner): number {
  return Math.sign((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
}
