"""The benchmark's workloads in the Python libraries, from data.csv to rows with results: peers.py WORKLOAD FOLDER.

Prints coverage and mean width as JSON. Each workload imports only what it needs, as a user's script would.
"""

import json
import pathlib
import sys

import numpy
import pandas

workload, folder = sys.argv[1], pathlib.Path(sys.argv[2])
table = pandas.read_csv(folder / "data.csv")
features = [name for name in table if name.startswith("x")]
train, calibration, test = (table[table.role == role] for role in ("train", "calibration", "test"))


def trees(**options):
    from sklearn.ensemble import HistGradientBoostingRegressor

    return HistGradientBoostingRegressor(max_iter=100, early_stopping=False, **options)


def ends_by_cell(centre, spread):
    import crepes

    def cells(rows):
        return rows.groupby(["sex", "site"]).ngroup().values

    conformal = crepes.ConformalRegressor()
    conformal.fit(calibration.y.values - centre(calibration), sigmas=spread(calibration), bins=cells(calibration))
    return conformal.predict_int(centre(test), sigmas=spread(test), bins=cells(test), confidence=0.9)


def ends_by_refits(estimator, folds):
    import mapie.regression

    conformal = mapie.regression.CrossConformalRegressor(estimator, confidence_level=0.9, method="plus", cv=folds)
    conformal.fit_conformalize(train[features].values, train.y.values)
    return conformal.predict_interval(test[features].values)[1][:, :, 0]


def ends():
    if workload == "audit":
        return ends_by_cell(lambda rows: rows.pred.values, lambda rows: rows.sd.values)
    if workload == "cv+":
        return ends_by_refits(trees(), 10)
    if workload == "jackknife+":
        from sklearn import linear_model, model_selection

        return ends_by_refits(linear_model.LinearRegression(), model_selection.LeaveOneOut())
    # The variance is learned on a quarter of the train rows that the mean never saw.
    seen, unseen = train.iloc[len(train) // 4 :], train.iloc[: len(train) // 4]
    mean = trees().fit(seen[features], seen.y)
    variance = trees(loss="gamma").fit(unseen[features], 1e-9 + (unseen.y - mean.predict(unseen[features])) ** 2)
    return ends_by_cell(lambda rows: mean.predict(rows[features]), lambda rows: variance.predict(rows[features]) ** 0.5)


def audit_risk():
    """One cut-off that catches 90% of events in every level, then each level's sensitivity, AUC and Brier score."""
    from scipy.stats import binomtest
    from sklearn.metrics import brier_score_loss, roc_auc_score

    def levels(rows):
        return [rows] + [level for column in ("sex", "site") for _, level in rows.groupby(column)]

    events = calibration[calibration.event == 1]
    cutoff = min(numpy.sort(level.risk)[(len(level) + 1) // 10 - 1] for level in levels(events))
    rows = test.assign(flagged=test.risk >= cutoff)
    lines = []
    for level in levels(rows):
        caught = binomtest(int(level.flagged[level.event == 1].sum()), int(level.event.sum()))
        scores = roc_auc_score(level.event, level.risk), brier_score_loss(level.event, level.risk)
        lines.append((caught.statistic, *caught.proportion_ci(), *scores))
    return rows, {"coverage": lines[0][0]}


if workload == "risk":
    result, figures = audit_risk()
elif workload == "outliers":
    from sklearn.ensemble import IsolationForest

    detector = IsolationForest(random_state=1).fit(train[features])
    # score_samples is lower for a stranger row.
    reference = numpy.sort(detector.score_samples(calibration[features]))
    as_strange = reference.searchsorted(detector.score_samples(test[features]), side="right")
    result = test.assign(p=(as_strange + 1) / (len(reference) + 1))
    figures = {"coverage": (result.p > 0.1).mean()}
else:
    lower, upper = ends().T
    result = test.assign(lower=lower, upper=upper)
    figures = {"coverage": result.y.between(lower, upper).mean(), "width": (upper - lower).mean()}

result.to_csv(folder / "peer-rows.csv", index=False)
print(json.dumps(figures))
print(pathlib.Path("/proc/self/status").read_text(), file=sys.stderr)
