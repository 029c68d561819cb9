export const whole: Intl.NumberFormat = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
export const percent: Intl.NumberFormat = new Intl.NumberFormat("en-US", {
  style: "percent",
  maximumSignificantDigits: 3,
});
