export const STYLE = `
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1b2028; --soft: #626c7a;
  --line: #e3e6eb; --accent: #3566d6; --good: #17794a; --warning: #9a5b00; --error: #c22f2f }
@media (prefers-color-scheme: dark) { :root { --page: #12151a; --card: #1b1f27; --ink: #e6e9ee;
  --soft: #98a2b1; --line: #2c323d; --accent: #7aa2ff; --good: #55c98d; --warning: #edb04f; --error: #ff8080 } }
* { box-sizing: border-box }
body { max-width: 66rem; margin: 0 auto; padding: 1.5rem 1rem; background: var(--page); color: var(--ink);
  font: 15px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums }
header, section { min-width: 0; margin-bottom: 1rem; padding: 1.1rem 1.4rem; background: var(--card);
  border: 1px solid var(--line); border-radius: 10px }
.good { --tone: var(--good) } .warning { --tone: var(--warning) } .error { --tone: var(--error) }
header { border-top: 4px solid var(--tone) }
h1 { margin: 0; color: var(--tone); font-size: 1.7rem }
h2 { margin: 0 0 .7rem; font-size: 1.05rem }
h3 { margin: 0; font-size: 1rem }
small, .soft, .none, header p, dt, footer, summary, code { color: var(--soft); font-weight: 400 }
h2 small, h3 small { margin-left: .4rem; font-size: .85rem }
p { margin: .3rem 0; overflow-wrap: anywhere }
dl { display: flex; flex-wrap: wrap; gap: .6rem 2.6rem; margin: 1rem 0 0 }
dt { font-size: .85rem } dd { margin: 0; font-size: 1.45rem; font-weight: 600 }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr)); gap: 0 1rem }
table { width: 100%; border-collapse: collapse }
th { color: var(--soft); font-size: .85rem; font-weight: 500; text-align: left }
td, th { padding: .22rem .7rem .22rem 0 }
td:first-child { overflow-wrap: anywhere }
.number { width: 1%; text-align: right; white-space: nowrap }
.files .number { width: 5.2rem } .files td:has(.bar) { width: 21% } .shares td:has(.bar) { width: 36% }
.bar { display: block; height: .55rem; overflow: hidden; background: var(--line); border-radius: 1rem }
.bar i { display: block; min-width: 3px; height: 100%; background: var(--accent) }
.over i { background: var(--error) }
summary { margin-top: .3rem; font-size: .9rem; cursor: pointer }
.group { margin-top: .9rem; padding-left: .9rem; border-left: 3px solid var(--tone) }
.badge { color: var(--tone); font-size: .75rem; letter-spacing: .05em; text-transform: uppercase }
code { display: block; font: .8rem/1.6 ui-monospace, monospace; white-space: pre-wrap }
.ages { display: flex; align-items: flex-end; gap: 1.5%; font-size: .85rem; text-align: center; overflow-x: auto }
.ages div { flex: 1; white-space: nowrap } .ages b { font-weight: 500 }
.ages i { display: block; background: var(--accent); border-radius: 4px 4px 0 0 }
.ages span { display: block; padding-top: .2rem; color: var(--soft); border-top: 1px solid var(--line) }
.future i { background: var(--warning) } .undated i { background: var(--soft); opacity: .5 }
.scroll { overflow-x: auto }
.matrix { width: auto; border-collapse: separate; border-spacing: 3px }
.matrix td, .matrix th { padding: .35rem .8rem; border-radius: 5px; text-align: center; white-space: nowrap }
.matrix small { display: block; color: inherit; font-size: .75rem }
.whole { background: color-mix(in srgb, var(--good) 13%, transparent) }
.gap { color: var(--error); background: color-mix(in srgb, var(--error) 13%, transparent) }
footer { font-size: .85rem; text-align: center }
`
