# Writes families.json: each noise family's log density and log tails, from the centre far into both tails.
# Run from this folder:  Rscript families.R
library(jsonlite)

zs <- c(-35, -20, -9, -4, -1.5, -0.3, 0.2, 1, 3, 6, 12, 25, 35)

# `law` names R's d, p and q functions; `...` are their arguments. The points are near the quantiles of `zs`.
from_r <- function(family, options, law, ..., shift = 0, stretch = 1, counts = FALSE) {
  call <- function(prefix, x, more) do.call(paste0(prefix, law), c(list(x), list(...), more))
  quantile <- function(z) call("q", pnorm(-abs(z), log.p = TRUE), list(lower.tail = z < 0, log.p = TRUE))
  x <- unique(signif(shift + stretch * suppressWarnings(sapply(zs, quantile)), 12))
  u <- (x - shift) / stretch
  points <- data.frame(
    x = if (counts) x + 0.5 else x,
    logPdf = if (counts) NA else call("d", u, list(log = TRUE)) - log(stretch),
    logCdf = call("p", u, list(log.p = TRUE)),
    logSf = call("p", u, list(lower.tail = FALSE, log.p = TRUE))
  )
  nearer <- pmin(points$logCdf, points$logSf)
  keep <- is.finite(nearer) & nearer > -660 & abs(points$x) > 1e-300 & abs(points$x) < 1e300
  list(family = family, options = options, points = unname(as.matrix(points[keep, ])))
}

# R has no Laplace law: it is an exponential on each side.
dlaplace <- function(x, log) dexp(abs(x), log = TRUE) - log(2)
plaplace <- function(x, lower.tail = TRUE, log.p) {
  beyond <- pexp(abs(x), lower.tail = FALSE, log.p = TRUE) - log(2)
  ifelse((x < 0) == lower.tail, beyond, log1p(-exp(beyond)))
}
qlaplace <- function(p, lower.tail, log.p) qexp(p + log(2), lower.tail = FALSE, log.p = TRUE) * if (lower.tail) -1 else 1

# Rice's square is a Poisson mixture of chi-squares. It is summed here in logs, since pchisq(ncp) loses the far tails.
rice_sum <- function(x, nu, term) sapply(x, function(b) {
  j <- 0:ceiling(max(nu, b)^2 + 500)
  logs <- dpois(j, nu^2 / 2, log = TRUE) + term(b^2, 2 * j + 2)
  max(logs) + log(sum(exp(logs - max(logs))))
})
drice <- function(x, nu, log) rice_sum(x, nu, function(s, df) dchisq(s, df, log = TRUE)) + log(2 * x)
price <- function(x, nu, ...) rice_sum(x, nu, function(s, df) pchisq(s, df, ...))
qrice <- function(p, nu, lower.tail, log.p) {
  near <- sqrt(nu^2 + 1) + qnorm(p, lower.tail = lower.tail, log.p = TRUE)
  if (near > 0) near else exp(p / 2)
}

each <- function(rows, make) lapply(rows, function(row) do.call(make, as.list(row)))
cases <- c(
  each(list(c(0, 1), c(-3, 1e-3)), function(m, s) from_r("normal", list(mean = m, sd = s), "norm", m, s)),
  each(list(c(0, 1), c(-2, 5)), function(a, b) from_r("uniform", list(min = a, max = b), "unif", a, b)),
  each(c(1, 0.02), function(r) from_r("exponential", list(rate = r), "exp", r)),
  each(c(1, 300), function(s) from_r("rayleigh", list(sigma = s), "weibull", 2, s * sqrt(2))),
  each(c(0.5, 1, 2.5, 5, 30, 1e3, 1e6), function(df) from_r("studentT", list(df = df), "t", df)),
  list(from_r("studentT", list(df = 4, location = 10, scale = 0.5), "t", 4, shift = 10, stretch = 0.5)),
  each(c(0.5, 1, 2, 7, 600, 1e6), function(df) from_r("chiSquared", list(df = df), "chisq", df)),
  each(c(0.05, 0.7, 3, 40, 5000, 1e5), function(a) from_r("gamma", list(shape = a, rate = 4), "gamma", a, 4)),
  each(c(0.01, 1, 4), function(s) from_r("logNormal", list(mu = 2, sigma = s), "lnorm", 2, s)),
  list(from_r("laplace", list(location = -1, scale = 3), "laplace", shift = -1, stretch = 3)),
  each(c(0.3, 1.5, 50), function(k) from_r("weibull", list(shape = k, scale = 7), "weibull", k, 7)),
  each(c(0, 0.3, 2, 6, 10, 25, 300), function(a) from_r("rice", list(nu = 2 * a, sigma = 2), "rice", a, stretch = 2)),
  each(
    list(c(1, 1), c(0.5, 8), c(3, 20), c(40, 2), c(2, 1e5), c(2000, 3000)),
    function(a, b) from_r("fisherF", list(df1 = a, df2 = b), "f", a, b)
  ),
  each(
    list(c(0.15, 1), c(1, 25), c(0.5, 0.5), c(300, 40)),
    function(a, b) from_r("beta", list(alpha = a, beta = b), "beta", a, b)
  ),
  each(c(0.01, 0.7, 4, 60, 5000, 1e6), function(l) from_r("poisson", list(lambda = l), "pois", l, counts = TRUE)),
  each(
    list(c(1, 0.3), c(10, 0.5), c(200, 0.01), c(50, 0.98), c(1e6, 0.3), c(1e8, 1e-6)),
    function(n, p) from_r("binomial", list(n = n, p = p), "binom", n, p, counts = TRUE)
  )
)

# One case a line. Each point is [x, log pdf, log cdf, log sf]; a count k is given at k + 1/2, without a density.
lines <- sapply(cases, toJSON, auto_unbox = TRUE, digits = I(15), na = "null")
writeLines(c("[", paste0(lines, c(rep(",", length(lines) - 1), "")), "]"), "families.json")
