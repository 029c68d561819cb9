# Times locfdr and fdrtool on a file of doubles, and prints the median milliseconds of each as JSON.
# Reading the file, and turning z-values into fdrtool's p-values, are not timed.
suppressPackageStartupMessages({
  library(locfdr)
  library(fdrtool)
})
path <- commandArgs(trailingOnly = TRUE)[1]
z <- readBin(path, "double", file.size(path) / 8)
p <- pnorm(z, lower.tail = FALSE)

median_ms <- function(job) {
  for (warm_up in 1:2) job()
  times <- c()
  while (length(times) < 5 || sum(times) < 0.5) {
    start <- Sys.time()
    job()
    times <- c(times, as.numeric(Sys.time() - start, units = "secs"))
  }
  1000 * median(times)
}

options(warn = -1)
cat(sprintf(
  '{"locfdr": %f, "fdrtool": %f, "versions": "R %s, locfdr %s, fdrtool %s"}',
  median_ms(function() locfdr(z, nulltype = 0, plot = 0)$fdr),
  median_ms(function() fdrtool(p, statistic = "pvalue", plot = FALSE, verbose = FALSE)$lfdr),
  getRversion(), packageVersion("locfdr"), packageVersion("fdrtool")
))
