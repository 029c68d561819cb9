"""Times KDEpy's FFTKDE on a file of doubles, and prints the median milliseconds at each bandwidth as JSON."""

import json
import statistics
import sys
import time

import KDEpy
import numpy

values = numpy.fromfile(sys.argv[1])
points, given = int(sys.argv[2]), float(sys.argv[3])


def median_ms(bandwidth):
    times = []
    while len(times) < 7 or sum(times) < 0.5:
        start = time.perf_counter()
        KDEpy.FFTKDE(bw=bandwidth).fit(values).evaluate(points)
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times[2:])


print(json.dumps({
    "given": median_ms(given),
    "silverman": median_ms("silverman"),
    "chosen": median_ms("ISJ"),
    "versions": f"KDEpy {KDEpy.__version__}, NumPy {numpy.__version__}",
}))
