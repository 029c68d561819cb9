// Adjacent calls as one detection.

export interface ScanEvent {
  /** The least and the greatest index of its cells on each axis. `to` is included. */
  from: number[];
  to: number[];
  /** The cell that lies furthest out in the noise. */
  peak: number[];
  /** How many cells were called. */
  size: number;
  /** The q-value of the peak. */
  qValue: number;
}

/**
 * Groups the calls that touch, by a side or a corner, in the order of their first cells. It clears `calls`.
 * `qValuesOf` takes z-scores.
 */
export function eventsOf(
  calls: Uint8Array,
  z: Float32Array,
  shape: readonly number[],
  qValuesOf: (z: number[]) => Float64Array,
): ScanEvent[] {
  const columns = shape[shape.length - 1];
  const rows = calls.length / columns;
  const place = (row: number, column: number): number[] => (shape.length > 1 ? [row, column] : [column]);
  const events: ScanEvent[] = [];
  const peaks: number[] = [];
  const waiting: number[] = [];
  for (let first = calls.indexOf(1); first >= 0; first = calls.indexOf(1, first)) {
    const top = Math.floor(first / columns);
    let [bottom, left, right, peak, size] = [top, columns, 0, first, 0];
    calls[first] = 0;
    for (let cell: number | undefined = first; cell !== undefined; cell = waiting.pop()) {
      const row = Math.floor(cell / columns);
      const column = cell - row * columns;
      bottom = Math.max(bottom, row);
      left = Math.min(left, column);
      right = Math.max(right, column);
      if (Math.abs(z[cell]) > Math.abs(z[peak])) peak = cell;
      size++;
      for (let r = Math.max(0, row - 1); r <= Math.min(rows - 1, row + 1); r++) {
        for (let c = Math.max(0, column - 1); c <= Math.min(columns - 1, column + 1); c++) {
          if (!calls[r * columns + c]) continue;
          calls[r * columns + c] = 0;
          waiting.push(r * columns + c);
        }
      }
    }
    const at = place(Math.floor(peak / columns), peak % columns);
    events.push({ from: place(top, left), to: place(bottom, right), peak: at, size, qValue: 1 });
    peaks.push(z[peak]);
  }
  for (const [i, qValue] of qValuesOf(peaks).entries()) events[i].qValue = qValue;
  return events;
}
