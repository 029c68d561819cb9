# Times locfdr and fdrtool on a file of doubles, and prints the median milliseconds of each as JSON.
# Reading the file, and turning z-values into fdrtool's p-values, are not timed.
suppressPackageStartupMessages({
  library(locfdr)
  library(fdrtool)
})
args <- commandArgs(trailingOnly = TRUE)
path <- args[1]
# The values are stretched by this factor. Unless it is 1, both peers fit the null.
stretch <- as.numeric(args[2])
z <- stretch * readBin(path, "double", file.size(path) / 8)
given <- if (stretch == 1) pnorm(z, lower.tail = FALSE) else z
statistic <- if (stretch == 1) "pvalue" else "normal"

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
  median_ms(function() locfdr(z, nulltype = as.numeric(stretch != 1), plot = 0)$fdr),
  median_ms(function() fdrtool(given, statistic = statistic, plot = FALSE, verbose = FALSE)$lfdr),
  getRversion(), packageVersion("locfdr"), packageVersion("fdrtool")
))
