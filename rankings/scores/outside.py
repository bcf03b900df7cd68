"""Filling an upload of outside forecasts from its file."""

import numpy as np

from rankings.formats.outside import OutsideForecast
from rankings.models.outside import OutsideForecasts
from rankings.models.snapshot import pack


def fill(upload: OutsideForecasts, rows: list[OutsideForecast]) -> None:
    line, source, date, home, away, number, margin, probability = zip(*rows, strict=True)
    upload.first, upload.last = min(date), max(date)
    upload.sources, upload.names = sorted(set(source)), sorted({*home, *away})
    sources, names = ({name: place for place, name in enumerate(each)} for each in (upload.sources, upload.names))
    columns = {
        "line": line,
        "source": [sources[name] for name in source],
        "day": [each.toordinal() for each in date],
        "home": [names[name] for name in home],
        "away": [names[name] for name in away],
        "number": number,
        "margin": margin,
        "probability": probability,
    }
    frame = {key: np.array(values, float) for key, values in columns.items()}
    upload.column_names, upload.column_values = pack(frame)
