/** The page's style sheet. */
export const STYLE = `
:root {
  color-scheme: dark;
  --page: #0e1117; --surface: #161b24; --tile: #1b212c; --rule: #2a3140; --ink: #e4e8f0; --faint: #8f9ab0;
  --red: #ff7079; --orange: #ffa557; --yellow: #f0d264; --green: #63d68e; --cyan: #56d4e0;
  --blue: #6cabff; --magenta: #dd8df5; --white: #f4f6fa; --gray: #8f9ab0;
  --mono: ui-monospace, "SF Mono", "Cascadia Mono", "DejaVu Sans Mono", Menlo, Consolas, monospace;
}
@media (prefers-color-scheme: light) {
  :root {
    color-scheme: light;
    --page: #f3f4f7; --surface: #fff; --tile: #f1f3f7; --rule: #d9dde6; --ink: #1c2230; --faint: #626c80;
    --red: #cf2e3c; --orange: #bd5a00; --yellow: #946f00; --green: #17823f; --cyan: #087b8a;
    --blue: #1f63d6; --magenta: #9d35bd; --white: #1c2230; --gray: #626c80;
  }
}
.red { color: var(--red) } .orange { color: var(--orange) } .yellow { color: var(--yellow) }
.green { color: var(--green) } .cyan { color: var(--cyan) } .blue { color: var(--blue) }
.magenta { color: var(--magenta) } .white { color: var(--white) } .gray { color: var(--gray) }
.bold { font-weight: 700 } .dim { opacity: .62 }

* { box-sizing: border-box; margin: 0 }
body {
  display: grid; grid-template: "header header" auto "stage log" minmax(0, 1fr) "footer footer" auto / minmax(0, 1fr) clamp(240px, 22vw, 360px);
  height: 100dvh; background: var(--page); color: var(--ink); font: 14px/1.45 system-ui, "Segoe UI", sans-serif;
}
header, footer { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 16px; padding: 10px 20px; background: var(--surface) }
header { grid-area: header; border-bottom: 1px solid var(--rule); overflow-wrap: anywhere }
header h1 { font-size: 17px; letter-spacing: -.01em }
header p { margin-left: auto; color: var(--faint) }
#seats { display: flex; flex-wrap: wrap; gap: 6px }
#seats > * { padding: 1px 11px; border-radius: 99px; background: color-mix(in srgb, currentColor 14%, transparent); font-weight: 600 }

main { grid-area: stage; display: flex; flex-direction: column; gap: 14px; padding: 16px 20px; overflow: auto }
.line { min-height: 1.5em; white-space: pre; font: 12px/1.5 var(--mono); overflow: hidden; text-overflow: ellipsis }
.status { flex: none; text-align: center; font: 16px/1.5 system-ui, sans-serif; white-space: pre-wrap }
.table { flex: 1; display: flex; justify-content: center; gap: 16px; min-height: 0; font: 12px var(--mono) }
.middle { flex: 1 1 0; display: flex; flex-direction: column; align-items: center; justify-content: safe center; gap: 18px; min-width: 240px }
.panels { flex: 0 1 var(--panel-width); display: flex; flex-direction: column; justify-content: safe center; gap: 12px; min-width: 0; overflow: auto }
.panel { flex: none; padding: 10px 12px; border: 1px solid var(--rule); border-radius: 10px; background: var(--surface) }
h2 { margin-bottom: 6px; font: 600 13px system-ui, sans-serif }
.bar { display: inline-block; height: .7em; border-radius: 99px; background: var(--rule); overflow: hidden }
.bar > * { display: block; height: 100%; background: currentColor }

.board { flex: 1 1 0; width: 100%; min-height: 200px; font-family: var(--mono); text-anchor: middle }
.board text { fill: currentColor; dominant-baseline: central; white-space: pre }
.board .frame { fill: var(--surface); stroke: var(--rule); stroke-width: 1; vector-effect: non-scaling-stroke }
.board .tile { fill: var(--tile) }
.board .empty { opacity: .35; color: var(--faint) }
.board .label { color: var(--faint) }
.board .token { fill: currentColor; fill-opacity: .17 }
.board .wall { stroke: var(--faint); stroke-width: 9; stroke-linecap: round }
.board .mark { fill: currentColor; fill-opacity: .14; stroke: currentColor; stroke-width: 6 }
.mark.actor { color: var(--yellow) } .mark.target { color: var(--red); stroke-dasharray: 16 9 }
.mark.reach { color: var(--cyan); stroke-opacity: .25 } .mark.danger { color: var(--orange); stroke-dasharray: 4 10; stroke-linecap: round }

.hand { text-align: center }
.cards { display: flex; flex-wrap: wrap; justify-content: center; gap: 6px; min-height: 74px }
.card {
  display: grid; place-items: center; min-width: 52px; height: 74px; padding: 0 6px; font: 700 21px var(--mono);
  border: 1px solid var(--rule); border-radius: 8px; background: var(--surface); box-shadow: 0 2px 6px #0003;
}
.card.down { background: repeating-linear-gradient(45deg, var(--rule) 0 4px, var(--tile) 4px 9px) }
.card.marked { outline: 2px solid var(--yellow); translate: 0 -3px }

.state { width: min(100%, 720px); margin: auto; font: 13px/1.7 var(--mono); overflow-wrap: anywhere }
.state ul { padding-left: 18px; list-style: none }
.state summary { cursor: pointer }
.state del { color: var(--red) } .state ins { color: var(--green); font-weight: 700; text-decoration: none }

aside { grid-area: log; position: relative; overflow-y: auto; border-left: 1px solid var(--rule); background: var(--surface) }
#log { padding: 6px 0; list-style: none; font-size: 13px; overflow-wrap: anywhere }
#log a { display: grid; grid-template-columns: 5ch 1fr; gap: 0 10px; padding: 5px 12px 5px 6px; border-left: 3px solid transparent; color: inherit; text-decoration: none }
#log a:hover { background: var(--tile) }
#log a > :first-child { text-align: right; color: var(--faint); font-variant-numeric: tabular-nums }
#log a > :not(:first-child) { grid-column: 2 }
#log .command { color: var(--faint) }
#log [aria-current] a { border-color: var(--blue); background: color-mix(in srgb, var(--blue) 14%, transparent) }
#log [aria-current] ~ li { opacity: .5 }
#log .ending { padding: 12px 16px; font-weight: 700 }

footer { grid-area: footer; gap: 6px; border-top: 1px solid var(--rule) }
button { display: grid; place-items: center; width: 36px; height: 36px; padding: 0; border: 0; border-radius: 50%; background: none; color: inherit; cursor: pointer }
button:hover { background: var(--rule) }
button svg { width: 20px; fill: currentColor }
#play { background: var(--blue); color: var(--page) }
#play[aria-pressed="true"] svg:first-child, #play:not([aria-pressed="true"]) svg:last-child { display: none }
#slider { flex: 1; min-width: 120px; margin: 0 10px; accent-color: var(--blue) }
#position { margin-right: 10px; color: inherit; font: 13px var(--mono); white-space: pre; text-decoration: none }
#position:hover { color: var(--blue) }
select { padding: 5px 8px; border: 1px solid var(--rule); border-radius: 8px; background: var(--tile); color: inherit; font: inherit }

/* Panels on both sides would squeeze the board, so they share a side. */
@media (900px < width < 1700px) {
  .table:has(> :nth-child(3)) { display: grid; grid-template: 1fr 1fr / minmax(240px, 1fr) minmax(0, var(--panel-width)); row-gap: 12px }
  .table:has(> :nth-child(3)) > .middle { grid-area: 1 / 1 / 3 }
  .table > .panels:nth-last-child(3) { justify-content: safe flex-end }
  .table > .panels:nth-child(3) { justify-content: flex-start }
}
@media (max-width: 900px) {
  body { grid-template: "header" auto "stage" minmax(0, 1fr) "log" 22vh "footer" auto / minmax(0, 1fr) }
  aside { border: 0; border-top: 1px solid var(--rule) }
  .table { flex: none; flex-direction: column }
  .middle { flex: none; order: -1 }
  .board { flex: none; max-height: 48vh }
  .panels { flex: none }
}
`;
