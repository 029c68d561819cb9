// The form's controls: what they offer, and what they are set to.
import { type FitOptions, noiseForms, type Rule } from "nullsift";
import { scenes } from "nullsift/simulate";
import type { TableOptions } from "nullsift/table";
import type { SceneSource } from "../messages.js";
import { byId, create, field, form } from "./dom.js";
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

function offerParameters(): void {
  const parameters = noiseForms().find(({ name }) => name === field("noise").value)?.parameters ?? [];
  const labels = parameters.map(({ name, standard = "" }) => {
    const text = field("noise").value === "p-values" ? "Cut-off, if larger p-values were left out" : name;
    return create("label", {}, text, create("input", { type: "number", step: "any", name, value: String(standard) }));
  });
  byId("parameters").replaceChildren(...labels);
}

export function setUpControls(): void {
  const options = {
    scene: Object.entries(scenes).map(([name, { title }]) => new Option(title, name)),
    noise: noiseForms().map(({ name }) => new Option(name)),
  };
  for (const [name, choices] of Object.entries(options)) field(name).append(...choices);
  for (const [name, offer] of Object.entries({ scene: offerScene, rule: offerLevels, noise: offerParameters })) {
    field(name).addEventListener("input", offer);
    offer();
  }
  size.offer(roundValues(100, 1e7, COARSE), 1e4);
}

/** Writes each slider's value beside it, and hides what does not apply: `data-when="source=file"`. */
export function refreshControls(): void {
  for (const slider of [share, strength, size, level]) slider.showValue();
  for (const element of form.querySelectorAll<HTMLElement>("[data-when]")) {
    const [name, value] = String(element.dataset.when).split("=");
    element.hidden = field(name).value !== value;
  }
}

export function readScene(): SceneSource {
  const seed = Number(field("seed").value);
  return { scene: chosenScene(), noiseShare: 1 - share.value, strength: strength.value, size: size.value, seed };
}

export function readRule(): Rule {
  return chosenRule() === "lfdr" && level.value === BAYES_LFDR ? {} : { [chosenRule()]: level.value };
}

export function readOptions(): FitOptions {
  return {
    estimator: field("estimator").value as FitOptions["estimator"],
    tail: (field("tail").value || undefined) as FitOptions["tail"],
    calibrate: field("calibrate").checked,
  };
}

export function readLayout(): TableOptions {
  return {
    delimiter: field("delimiter").value || undefined,
    decimal: (field("decimal").value || undefined) as TableOptions["decimal"],
    header: field("header").value ? field("header").valueAsNumber : undefined,
  };
}

/** The chosen family as `parseNoise` takes it. */
export function readFamily(): string {
  const noise = field("noise").value;
  if (!noise) throw new Missing("Now choose the noise: the law that these values would follow if none were signal.");
  const settings = [...byId("parameters").querySelectorAll("input")].map(({ name, value }) => {
    if (!value) throw new Missing(`Give a number for the noise's ${name}.`);
    return `${name}=${value}`;
  });
  return `${noise}:${settings.join(",")}`;
}

/** The form is not filled in yet. The message says what to do next. */
export class Missing extends Error {}
