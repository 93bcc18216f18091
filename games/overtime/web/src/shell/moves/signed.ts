/** A frame advantage as players write it. */
export function signed(ticks: number): string {
  return ticks > 0 ? `+${ticks}` : String(ticks).replace('-', '−');
}
