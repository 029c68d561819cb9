// Every family, for code that picks one by name. Importing this bundles them all.

import { BETA } from "./beta.js";
import { BINOMIAL } from "./binomial.js";
import { CHI_SQUARED } from "./chi-squared.js";
import { EXPONENTIAL } from "./exponential.js";
import type { Family } from "./family.js";
import { FISHER_F } from "./fisher-f.js";
import { GAMMA } from "./gamma.js";
import { LAPLACE } from "./laplace.js";
import { LOG_NORMAL } from "./log-normal.js";
import { NORMAL } from "./normal.js";
import { POISSON } from "./poisson.js";
import { RAYLEIGH } from "./rayleigh.js";
import { RICE } from "./rice.js";
import { STUDENT_T } from "./student-t.js";
import { UNIFORM } from "./uniform.js";
import { WEIBULL } from "./weibull.js";

export const FAMILIES: readonly Family[] = [
  NORMAL,
  UNIFORM,
  EXPONENTIAL,
  RAYLEIGH,
  STUDENT_T,
  CHI_SQUARED,
  GAMMA,
  LOG_NORMAL,
  LAPLACE,
  WEIBULL,
  RICE,
  FISHER_F,
  BETA,
  POISSON,
  BINOMIAL,
];
