/** A frame advantage as players write it, or a dot where there is none. */
export function signed(ticks: number | null): string {
  if (ticks === null) return '·';
  return ticks > 0 ? `+${ticks}` : String(ticks).replace('-', '−');
}
