/**
 * For `test.each`, where a slow test is repeated on another screen or carrier. `npm test` runs the first variant, and
 * `npm run test:deployment` all of them.
 */
export function slowVariants<Variant>(variants: readonly Variant[]): readonly Variant[] {
  return process.env.TEST_ALL_VARIANTS ? variants : variants.slice(0, 1);
}
