import type { Balancing } from '../calibration/balancing';
import type { CalibrationBasis } from '../calibration/basis';
import type { BoundAnalysis } from '../data/bind';
import type { Inputs } from '../data/inputs';
import type { Rows } from '../stats/rows';
import { sumAt } from '../stats/summaries';
import type { Batch } from './batch';

/** Answers held against outcomes, place by place. */
export interface Judgement {
  /** 1 where the answer was right: it held the outcome, or left a clean row unflagged. */
  covered: Uint8Array;
  /** 1 where the row's threshold is infinite, so that it is covered for free. */
  unbounded: Uint8Array;
  /** 1 where the promise is about such a row, as one on false alarms is about clean rows. Absent if it is about all. */
  promised?: Uint8Array;
  /** Set if nothing was promised about this rate, or only that it is not exceeded. */
  verdicts?: 'none' | 'failures-only';
}

/** A batch of rows, answered under one balance. */
export interface Answered<Answers = unknown, Model = unknown> {
  calibration: CalibrationBasis;
  /** The calibration's, with the balance that these answers are under. */
  analysis: BoundAnalysis;
  /** Absent unless a single model answers. */
  model?: Model;
  batch: Batch;
  inputs: Inputs;
  balancing: Balancing;
  answers: Answers;
  judgement: Judgement;
  /** The places that count toward coverage. */
  counted: Rows;
}

/** Of these places, those that count toward coverage: the promise is about them, and their threshold is finite. */
export function countedPlaces({ unbounded, promised }: Judgement, places: Rows): Rows {
  if (!promised && sumAt(unbounded, places) === 0) return places;
  const counted = new Int32Array(places.length);
  let count = 0;
  for (let i = 0; i < places.length; i++) {
    counted[count] = places[i];
    count += (promised ? promised[places[i]] : 1) & ~unbounded[places[i]];
  }
  return counted.subarray(0, count);
}
