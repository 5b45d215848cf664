const RECALIBRATED = 'The network is calibrated afresh on rows it never saw, so coverage is at least 1 − α.';

export const NO_SURROGATE = {
  label: 'None',
  sentence: 'Asks every fitted model about each new row.',
  guarantee: 'That of the method.',
};

export const SURROGATES = {
  direct: {
    label: 'Direct network',
    sentence: 'Trains a small neural network to give the answer in one step.',
    guarantee: RECALIBRATED,
  },
  pairwise: {
    label: 'Pairwise network',
    sentence: "Trains a small neural network to give each train row's part of the answer.",
    guarantee: RECALIBRATED,
  },
};
