// The form's controls: what they offer, and what they are set to.
import type { Rule } from "nullsift";
import { scenes } from "nullsift/simulate";
import type { SceneSource, WaterfallSettings } from "../messages.js";
import { byId, field, form } from "./dom.js";
import { percent, whole } from "./format.js";

/** A slider that stops at round values only. */
class Slider {
  private stops: number[] = [];

  constructor(
    private readonly name: string,
    private readonly format: (value: number) => string,
  ) {}

  get value(): number {
    return this.stops[field(this.name).valueAsNumber];
  }

  /** Sets the stops, and moves to the one nearest `start`. */
  offer(stops: number[], start: number): void {
    const distances = stops.map((stop) => Math.abs(stop - start));
    this.stops = stops;
    Object.assign(field(this.name), { max: stops.length - 1, value: distances.indexOf(Math.min(...distances)) });
  }

  showValue(): void {
    const text = this.format(this.value);
    byId(`${this.name}-text`).textContent = text;
    field(this.name).ariaValueText = text;
  }
}

/** The values from `from` to `to` that are one of `digits` times a power of ten. */
function roundValues(from: number, to: number, digits: number[]): number[] {
  const values = [];
  for (let power = Math.floor(Math.log10(from)); power <= Math.log10(to); power++) {
    values.push(...digits.map((digit) => Number(`${digit}e${power}`)));
  }
  return values.filter((value) => value >= from && value <= to);
}

const COARSE = [1, 2, 5];
const FINE = [1, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8, 9];
/** Calling signal where it is more likely than not is the Bayes rule. */
const BAYES_LFDR = 0.5;

const RULES: Record<keyof Rule, { stops: number[]; start: number }> = {
  lfdr: { stops: roundValues(0.01, 0.9, FINE), start: BAYES_LFDR },
  fdr: { stops: [...roundValues(0.001, 0.005, COARSE), ...roundValues(0.01, 0.5, FINE)], start: 0.05 },
  falseAlarmRate: { stops: roundValues(1e-7, 0.1, COARSE), start: 1e-3 },
};

const share = new Slider("share", percent.format);
const strength = new Slider("strength", String);
const size = new Slider("size", whole.format);
const snr = new Slider("snr", (decibels) => `${decibels} dB`);
const unevenness = new Slider("unevenness", (decibels) => `${decibels} dB`);
const level = new Slider("level", percent.format);

const chosenScene = (): SceneSource["scene"] => field("scene").value as SceneSource["scene"];
const chosenRule = (): keyof Rule => field("rule").value as keyof Rule;

function offerScene(): void {
  const scene = scenes[chosenScene()];
  byId("scene-description").textContent = scene.description;
  byId("strength-meaning").textContent = `Strength is the ${scene.strength.meaning}.`;
  share.offer([0, ...roundValues(1e-4, 0.05, COARSE), ...roundValues(0.1, 0.9, FINE)], 1 - scene.noiseShare);
  strength.offer(roundValues(scene.strength.min, scene.strength.max, FINE), scene.strength.standard);
}

function offerLevels(): void {
  const { stops, start } = RULES[chosenRule()];
  level.offer(stops, start);
}

export function setUpControls(): void {
  field("scene").append(...Object.entries(scenes).map(([name, { title }]) => new Option(title, name)));
  for (const [name, offer] of Object.entries({ scene: offerScene, rule: offerLevels })) {
    field(name).addEventListener("input", offer);
    offer();
  }
  size.offer(roundValues(100, 1e7, COARSE), 1e4);
  snr.offer([6, 8, 10, 12, 14, 16, 20], 12);
  unevenness.offer([0, 5, 10, 20, 30, 40], 20);
}

/** Writes each slider's value beside it, and hides what does not apply: `data-when="source=scene|file"`. */
export function refreshControls(): void {
  for (const slider of [share, strength, size, snr, unevenness, level]) slider.showValue();
  for (const element of form.querySelectorAll<HTMLElement>("[data-when]")) {
    const [name, ...values] = String(element.dataset.when).split(/[=|]/);
    element.hidden = !values.includes(field(name).value);
  }
}

export function readScene(): SceneSource {
  const seed = Number(field("seed").value);
  return { scene: chosenScene(), noiseShare: 1 - share.value, strength: strength.value, size: size.value, seed };
}

export const readWaterfall = (): WaterfallSettings => ({ strength: snr.value, unevenness: unevenness.value });

export function readRule(): Rule {
  return chosenRule() === "lfdr" && level.value === BAYES_LFDR ? {} : { [chosenRule()]: level.value };
}
