/** Finer digits are only the rounding of the sender's 32-bit floats. */
export function hundredths(value: number): number {
  return Math.round(value * 100) / 100;
}

export function thousandths(value: number): number {
  return Math.round(value * 1000) / 1000;
}
