/** A show's revision, as `ETag` and `If-Match` write it. */
export function etagOf(revision: number): string {
  return `"${revision}"`;
}
