// A service that watches the latency of 40 endpoints, each with its own level, and raises an alarm at a spike.
import { fit, normal, SlidingSummary } from "nullsift";
import { createRandom, draw, laws } from "nullsift/simulate";

const WINDOW = 600;
const WARM_UP = 200;
const REFIT_EVERY = 100;
const RULE = { falseAlarmRate: 1e-4 };

/** One series: about its last 600 values, and the model of its latest refit. */
class Watch {
  #window;
  #model;
  #seen = 0;

  /** `usual` need only be roughly right, as `calibrate` finds the level. */
  constructor(usual) {
    this.#window = new SlidingSummary(normal({ mean: usual, sd: usual / 10 }), { size: WINDOW });
  }

  /** Whether a value is a spike, by the model of the values before it. */
  observe(value) {
    const isSpike = this.#model?.isSignal(value, RULE) ?? false;
    this.#window.add([value]);
    if (++this.#seen >= WARM_UP && this.#seen % REFIT_EVERY === 0)
      this.#model = fit(this.#window, { tail: "upper", calibrate: true });
    return isSpike;
  }
}

// Simulated traffic, in whole milliseconds. Each endpoint is up to 15% off its usual level, and 1 value in 100 is a spike.
const TICKS = 1000;
const random = createRandom("service");
const endpoints = Array.from({ length: 40 }, (_, i) => {
  const usual = 40 + 400 * random();
  const level = usual * (0.85 + 0.3 * random());
  return { watch: new Watch(usual), level, jitter: draw(laws.normal({ sd: level / 12 }), TICKS, i) };
});

const tally = { spikes: 0, caught: 0, ordinary: 0, falseAlarms: 0 };
for (let tick = 0; tick < TICKS; tick++) {
  for (const { watch, level, jitter } of endpoints) {
    const isSpike = random() < 0.01;
    const alarm = watch.observe(Math.round(level * (isSpike ? 1.5 + random() : 1) + jitter[tick]));
    if (tick < WARM_UP) continue;
    tally[isSpike ? "spikes" : "ordinary"]++;
    if (alarm) tally[isSpike ? "caught" : "falseAlarms"]++;
  }
}
console.log(`Caught ${tally.caught} of ${tally.spikes} spikes`);
console.log(`${tally.falseAlarms} false alarms among ${tally.ordinary} ordinary values`);
