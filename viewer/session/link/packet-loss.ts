/** Whether loss shows at one decimal. */
export function isLossy(lossPercent: number): boolean {
  return lossPercent >= 0.05;
}
