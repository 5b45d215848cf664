import type { Answered } from '../../audit/answered';
import { lossTest, type PairedTest } from '../../audit/comparisons';
import type { Sets } from './sets';

/** Each row's squared distance from its true class. A class that the model doesn't know has the probability 0. */
function squaredDistances({ answers: { probabilities, classCount }, batch: { y } }: Answered<Sets>): Float64Array {
  return y.map((outcome, place) => {
    let sum = outcome < classCount ? 0 : 1;
    for (let c = 0; c < classCount; c++) sum += (probabilities[place * classCount + c] - Number(c === outcome)) ** 2;
    return sum;
  });
}

/** The Brier score sums over the classes. With two it is halved, to be the usual score of one probability. */
export function brierTests(pair: Answered<Sets>[]): PairedTest[] {
  const weight = pair.every(({ answers }) => answers.classCount === 2) ? 0.5 : 1;
  return [
    lossTest(
      'brier',
      pair.map((each) => squaredDistances(each).map((loss) => weight * loss)),
    ),
  ];
}
