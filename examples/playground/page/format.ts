export const whole: Intl.NumberFormat = new Intl.NumberFormat("en-US");
export const percent: Intl.NumberFormat = new Intl.NumberFormat("en-US", {
  style: "percent",
  maximumSignificantDigits: 3,
});
