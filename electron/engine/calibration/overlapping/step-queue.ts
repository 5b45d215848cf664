/** Cells by the step at which each next meets a bend, shortest first: a binary heap. */
export class StepQueue {
  private readonly cells: Int32Array;
  private readonly steps: Float64Array;
  size = 0;

  constructor(capacity: number) {
    this.cells = new Int32Array(capacity);
    this.steps = new Float64Array(capacity);
  }

  push(cell: number, step: number): void {
    let place = this.size++;
    for (let parent = (place - 1) >> 1; place > 0 && step < this.steps[parent]; parent = (place - 1) >> 1) {
      this.put(place, this.cells[parent], this.steps[parent]);
      place = parent;
    }
    this.put(place, cell, step);
  }

  pop(): number {
    const { cells, steps } = this;
    const first = cells[0];
    const last = --this.size;
    let place = 0;
    for (let child = 1; child < last; child = 2 * place + 1) {
      if (child + 1 < last && steps[child + 1] < steps[child]) child++;
      if (steps[last] <= steps[child]) break;
      this.put(place, cells[child], steps[child]);
      place = child;
    }
    this.put(place, cells[last], steps[last]);
    return first;
  }

  private put(place: number, cell: number, step: number): void {
    this.cells[place] = cell;
    this.steps[place] = step;
  }
}
