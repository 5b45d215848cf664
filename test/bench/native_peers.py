"""Three workloads written by hand on polars and LightGBM: native_peers.py WORKLOAD FOLDER.

They make the intervals alone. Prints coverage and mean width as JSON.
"""

import json
import math
import pathlib
import sys

import numpy
import polars

workload, folder = sys.argv[1], pathlib.Path(sys.argv[2])
table = polars.read_csv(folder / "data.csv")
features = [name for name in table.columns if name.startswith("x")]
train, calibration, test = (table.filter(role=role) for role in ("train", "calibration", "test"))


def trees(rows, target, **options):
    import lightgbm

    return lightgbm.train({"verbosity": -1, **options}, lightgbm.Dataset(rows[features].to_numpy(), target))


def rank(count):
    return math.ceil(9 * (count + 1) / 10)


def ends_by_cell(scored, asked):
    """Both have the columns pred and sd."""
    limits = []
    for (sex, site), cell in scored.select("sex", "site", "y", "pred", "sd").group_by("sex", "site"):
        scores = ((cell["y"] - cell["pred"]).abs() / cell["sd"]).to_numpy()
        place = rank(len(scores)) - 1
        limits.append({"sex": sex, "site": site, "limit": numpy.partition(scores, place)[place]})
    rows = asked.join(polars.DataFrame(limits), on=["sex", "site"], how="left", maintain_order="left")
    return [rows["pred"] + side * rows["limit"] * rows["sd"] for side in (-1, 1)]


def fitted_ends():
    # The variance is learned on a quarter of the train rows that the mean never saw.
    seen, unseen = train[len(train) // 4 :], train[: len(train) // 4]
    mean = trees(seen, seen["y"].to_numpy())
    errors = unseen["y"].to_numpy() - mean.predict(unseen[features].to_numpy())
    variance = trees(unseen, 1e-9 + errors**2, objective="gamma")
    parts = [(rows, rows[features].to_numpy()) for rows in (calibration, test)]
    return ends_by_cell(*(rows.with_columns(pred=mean.predict(x), sd=variance.predict(x) ** 0.5) for rows, x in parts))


def cv_plus_ends():
    fold_of, new = numpy.arange(len(train)) % 10, test[features].to_numpy()
    folds = []
    for fold in range(10):
        kept, held = train.filter(fold_of != fold), train.filter(fold_of == fold)
        model = trees(kept, kept["y"].to_numpy())
        errors = abs(held["y"].to_numpy() - model.predict(held[features].to_numpy()))
        folds.append((model.predict(new), numpy.sort(errors)))

    def end(side):
        """Finds each row's end a binary digit at a time, from how many of its terms lie below a guess."""
        found = numpy.min([side * centre for centre, _ in folds], axis=0)
        step = max((side * centre - found).max() + errors[-1] for centre, errors in folds)
        for _ in range(24):
            step /= 2
            below = sum(errors.searchsorted(found + step - side * centre) for centre, errors in folds)
            found += step * (below < rank(len(train)))
        return side * found

    return end(-1), end(1)


lower, upper = {"audit": lambda: ends_by_cell(calibration, test), "fit": fitted_ends, "cv+": cv_plus_ends}[workload]()
result = test.with_columns(lower=lower, upper=upper)
result.write_csv(folder / "peer-rows.csv")
covered = result["y"].is_between(result["lower"], result["upper"])
print(json.dumps({"coverage": covered.mean(), "width": (result["upper"] - result["lower"]).mean()}))
print(pathlib.Path("/proc/self/status").read_text(), file=sys.stderr)
