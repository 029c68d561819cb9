# Writes large-shapes.json: the z of laws with very large shapes, by integrating their densities in 40 digits.
# Run from this folder:  python3 large-shapes.py
import json

from mpmath import erfinv, exp, floor, log, log1p, loggamma, mp, mpf, quad, sqrt

mp.dps = 40


def z_of(log_pdf, w, mode, sd):
    side = -1 if w < mode else 1
    tail = abs(quad(lambda v: exp(log_pdf(v)), [w + side * sd * k for k in (0, 1, 2, 4, 8, 16, 40)]))
    return side * sqrt(2) * erfinv(1 - 2 * tail)


def beta_z(a, b, odds):
    a, b = mpf(a), mpf(b)
    norm = loggamma(a) + loggamma(b) - loggamma(a + b)
    return z_of(lambda w: a * w - (a + b) * log1p(exp(w)) - norm, log(odds), log(a / b), sqrt(1 / a + 1 / b))


def gamma_z(a, x):
    norm = loggamma(a)
    return z_of(lambda w: a * w - exp(w) - norm, log(x), log(a), 1 / sqrt(a))


def case(family, options, mean, sd, z, counts=False):
    xs = [float(mean + k * sd) for k in (-5, -1, 0, 0.3, 2, 6)]
    xs = [float(floor(x)) + 0.5 if counts else x for x in xs]
    return {"family": family, "options": options, "points": [[x, round(float(z(mpf(x))), 9)] for x in xs]}


def binomial(n, p):
    z = lambda x: -beta_z(x + 0.5, n - x + 0.5, mpf(p) / (1 - mpf(p)))
    return case("binomial", {"n": n, "p": p}, n * p, sqrt(n * p * (1 - p)), z, counts=True)


def fisher(m, n):
    return case("fisherF", {"df1": m, "df2": n}, 1, sqrt(2 / m + 2 / n), lambda x: beta_z(m / 2, n / 2, x * m / n))


def beta(a, b):
    sd = sqrt(a * b / (a + b) ** 3)
    return case("beta", {"alpha": a, "beta": b}, a / (a + b), sd, lambda x: beta_z(a, b, x / (1 - x)))


cases = [
    *[binomial(n, p) for n, p in [(1e9, 0.5), (1e10, 0.3), (1e10, 1e-4), (1e10, 0.999), (1e10, 1e-8)]],
    *[fisher(m, n) for m, n in [(1e9, 1e9), (3e8, 4e6), (100, 1e9)]],
    *[beta(a, b) for a, b in [(1e9, 1e9), (1.1e6, 1e9), (30, 1e9)]],
    *[case("gamma", {"shape": a}, a, sqrt(a), lambda x: gamma_z(mpf(a), x)) for a in (1.1e6, 1e9)],
    *[case("poisson", {"lambda": m}, m, sqrt(m), lambda x: -gamma_z(x + 0.5, mpf(m)), True) for m in (1e6, 1e10)],
]
with open("large-shapes.json", "w") as file:
    file.write("[\n" + ",\n".join(map(json.dumps, cases)) + "\n]\n")
