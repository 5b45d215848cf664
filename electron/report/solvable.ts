/** A linear equation: each unknown's coefficient. The constant on the other side is known, and doesn't matter. */
export type Equation = Map<number, number>;

function eliminate(equation: Equation, unknown: number, by: Equation): void {
  const factor = equation.get(unknown);
  if (factor === undefined) return;
  for (const [other, coefficient] of by) {
    const value = (equation.get(other) ?? 0) - factor * coefficient;
    if (Math.abs(value) < 1e-9) equation.delete(other);
    else equation.set(other, value);
  }
}

/** The unknowns that the equations fix: those left alone in a row by Gauss–Jordan elimination. It spends its input. */
export function solvable(equations: Equation[]): number[] {
  const reduced = new Map<number, Equation>();
  // Short equations first, which keeps the rows sparse.
  for (const equation of equations.sort((a, b) => a.size - b.size)) {
    for (const unknown of [...equation.keys()]) {
      const row = reduced.get(unknown);
      if (row) eliminate(equation, unknown, row);
    }
    if (equation.size === 0) continue;
    const [[pivot, scale]] = equation;
    for (const [unknown, coefficient] of equation) equation.set(unknown, coefficient / scale);
    for (const row of reduced.values()) eliminate(row, pivot, equation);
    reduced.set(pivot, equation);
  }
  return [...reduced].filter(([, row]) => row.size === 1).map(([unknown]) => unknown);
}
