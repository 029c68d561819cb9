import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";

/** The absolute path of the environment in `folder`. If there is none, `packages` are installed from conda-forge. */
export function condaEnvironment(folder, packages) {
  const prefix = resolve(folder);
  if (!existsSync(prefix)) {
    console.error(`Installing ${packages.join(", ")} into ${prefix} with micromamba`);
    execFileSync("micromamba", ["create", "-qy", "-p", prefix, "-c", "conda-forge", ...packages], {
      stdio: ["ignore", 2, 2],
    });
  }
  return prefix;
}
