const needing = (rows: number): string => `${rows} calibration rows are needed`;

/** The remarks of `cp_note`. They are released text: users filter their result files by them. */
export const ROW_NOTES = {
  noGroupGuarantee: 'no group guarantee',
  outsideCohort: 'outside the cohort’s filter: no guarantee',
  notCounted: 'not counted in the audit: one row of each unit is',
  unseenGroup: (column: string): string => `unseen group in ${column}`,
  unseenCategory: (column: string): string => `unseen category in ${column}`,
  farOutside: (column: string): string => `${column} is far outside anything seen`,
};

export const INTERVAL_NOTES = {
  unbounded: (least: number): string => `unbounded: ${needing(least)} in its group`,
  givenEndsCrossed: 'lower end above upper end',
  endsCollapsed: 'ends crossed: collapsed to their midpoint',
};

export const SET_NOTES = {
  everyClass: (least: number): string => `every class is in the set: ${needing(least)} in its group`,
  rareClass: (least: number): string => `a class is in the set for want of rows: ${needing(least)}`,
  filled: 'empty set: likeliest class added',
  unknownClass: 'its class is unknown to the model',
};

export const FLAG_NOTES = {
  unbounded: (least: number): string => `can't be flagged: ${needing(least)} in its group`,
};
