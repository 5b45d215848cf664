import type { Unmatched } from '#shared/analysis/join';
import { type Rows, rowsWhere } from '../stats/rows';
import { sharedInts } from '../stats/shared-arrays';
import { gatherText } from './gather-column';
import { type Keys, withoutLeadingZeros } from './join-keys';

const isBlank = ({ offsets }: Keys, row: number): boolean => offsets[row] === offsets[row + 1];

function areEqual(a: Keys, rowA: number, b: Keys, rowB: number): boolean {
  const startA = a.offsets[rowA];
  const startB = b.offsets[rowB];
  const length = a.offsets[rowA + 1] - startA;
  if (b.offsets[rowB + 1] - startB !== length) return false;
  for (let i = 0; i < length; i++) if (a.bytes[startA + i] !== b.bytes[startB + i]) return false;
  return true;
}

/** Each row's FNV-1a, with the high bits folded into the low ones that choose a slot. */
function hashesOf({ bytes, offsets }: Keys): Int32Array {
  const hashes = new Int32Array(offsets.length - 1);
  for (let row = 0; row < hashes.length; row++) {
    let hash = 0x811c9dc5 | 0;
    for (let i = offsets[row]; i < offsets[row + 1]; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193);
    hashes[row] = hash ^ (hash >>> 15);
  }
  return hashes;
}

/**
 * A hash table from a key to the first row that has it. A `Map` would need a string for each, and holds only 2²⁴.
 * Nearly every read of it misses the cache. So the work is done in short passes over all rows, in which the processor
 * can wait for many reads at once.
 */
class KeyIndex {
  /** Pairs of a hash and its row + 1. At most half of them are taken. */
  private readonly slots: Int32Array;
  /** The first row whose key an earlier row has, or −1. */
  readonly repeat: number = -1;

  constructor(private readonly keys: Keys) {
    const hashes = hashesOf(keys);
    this.slots = new Int32Array(4 << Math.ceil(Math.log2(hashes.length + 1)));
    for (let row = 0; row < hashes.length; row++) {
      if (isBlank(keys, row)) continue;
      const slot = this.slotOf(keys, row, hashes[row]);
      if (this.slots[slot + 1] === 0) {
        this.slots[slot] = hashes[row];
        this.slots[slot + 1] = row + 1;
      } else if (this.repeat < 0) this.repeat = row;
    }
  }

  private slotOf(asked: Keys, row: number, hash: number): number {
    const { slots, keys } = this;
    for (let slot = (hash << 1) & (slots.length - 1); ; slot = (slot + 2) & (slots.length - 1)) {
      if (slots[slot + 1] === 0 || (slots[slot] === hash && areEqual(keys, slots[slot + 1] - 1, asked, row)))
        return slot;
    }
  }

  /** The first row with each hash, or −1. */
  private candidates(hashes: Int32Array): Int32Array {
    const { slots } = this;
    const found = sharedInts(hashes.length);
    for (let row = 0; row < hashes.length; row++) {
      let slot = (hashes[row] << 1) & (slots.length - 1);
      while (slots[slot] !== hashes[row] && slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 1);
      found[row] = slots[slot + 1] - 1;
    }
    return found;
  }

  /** For each row of `asked`, the row that has its key, or −1. */
  findAll(asked: Keys): Int32Array {
    const hashes = hashesOf(asked);
    const found = this.candidates(hashes);
    const theirs = gatherText(this.keys, found);
    for (let row = 0; row < found.length; row++) {
      if (found[row] >= 0 && !areEqual(theirs, row, asked, row))
        found[row] = this.slots[this.slotOf(asked, row, hashes[row]) + 1] - 1;
    }
    return found;
  }
}

export interface Match {
  /** Each left row's row on the right, or −1. */
  partners: Int32Array;
  unmatched: Unmatched;
}

function explainedByZeros(left: Keys, right: Keys, index: KeyIndex, lonely: Rows): boolean {
  const [shortLeft = left, shortRight] = [left, right].map(withoutLeadingZeros);
  if (shortLeft === left && !shortRight) return false;
  const loose = shortRight ? new KeyIndex(shortRight) : index;
  const found = loose.findAll(shortLeft);
  return lonely.some((row) => found[row] >= 0);
}

/** Finds each left row's partner; or, if a key is repeated on the right, the rows that hold the first such key. */
export function matchRows(left: Keys, right: Keys): Match | { repeated: Rows } {
  const index = new KeyIndex(right);
  if (index.repeat >= 0) {
    return { repeated: rowsWhere(right.offsets.length - 1, (row) => areEqual(right, row, right, index.repeat)) };
  }
  const partners = index.findAll(left);
  const lonely = rowsWhere(partners.length, (row) => partners[row] < 0);
  const blankKeys = lonely.filter((row) => isBlank(left, row)).length;
  const byLeadingZeros = lonely.length > blankKeys && explainedByZeros(left, right, index, lonely);
  return { partners, unmatched: { rows: lonely.length, blankKeys, byLeadingZeros } };
}
