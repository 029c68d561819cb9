// The look that the report and the playground share. Charts take their ink from `color`.

export const REPORT_STYLE: string = `
:root { color-scheme: light dark; --paper: #fdfcfa; --ink: #1f2328; --soft: #5b636d; --line: #e2dfd9; --alert: #fbf0d9 }
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #16181c; --ink: #e4e6e9; --soft: #9ea6b0; --line: #30343b; --alert: #382d14 }
}
body { margin: 0; background: var(--paper); color: var(--ink); font: 16px/1.55 system-ui, sans-serif }
.report { max-width: 60rem; margin: 0 auto; padding: clamp(1.25rem, 4vw, 3rem) clamp(1rem, 3vw, 2rem) }
.report p, .report h1, .report dd { overflow-wrap: anywhere }
.report h1 { margin: 0; color: var(--soft); font-size: 1rem; font-weight: 500 }
.report header p { max-width: 44rem; margin: .6rem 0 }
.report header .headline { margin: .25rem 0 1rem; font-size: clamp(1.4rem, 4vw, 1.9rem); font-weight: 650; line-height: 1.2 }
.report header .warning { box-sizing: border-box; margin: 1rem 0; padding: .7rem 1rem; border-radius: 6px; background: var(--alert) }
.report .charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 22rem), 1fr)); gap: 2.5rem 3rem }
.report .charts, .report .listing, .report footer { margin-top: 2rem; padding-top: 2rem; border-top: 1px solid var(--line) }
.report figure { margin: 0; break-inside: avoid }
.report h2 { margin: 0 0 .5rem; font-size: 1.05rem; font-weight: 600 }
.report figure svg { display: block; width: 100%; max-width: 30rem; height: auto }
.report .wide { grid-column: 1 / -1 }
.report .wide > div, .report .listing { overflow-x: auto }
.report .wide svg { min-width: 40rem; max-width: none }
.report .listing table { border-collapse: collapse; font-size: .875rem; font-variant-numeric: tabular-nums }
.report .listing :is(th, td) { padding: .2rem 1.5rem .2rem 0; border-bottom: 1px solid var(--line); text-align: left; white-space: nowrap }
.report figcaption, .report .listing p { margin-top: .4rem; color: var(--soft); font-size: .875rem; line-height: 1.45 }
.report dl { display: grid; grid-template-columns: max-content 1fr; gap: .2rem 1.5rem; margin: 0; font-size: .875rem }
.report dt { color: var(--soft) }
.report dd { margin: 0 }
@media print { body { background: none } .report .charts { grid-template-columns: 1fr 1fr; gap: 1.5rem } }
`;
