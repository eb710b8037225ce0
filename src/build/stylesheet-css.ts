/** CSS cannot print an element's name, so the usual ones are listed. Others show as plain values. */
const LABELS = `caption geo_location license thumbnail_loc content_loc player_loc duration rating
  expiration_date publication_date view_count tag category family_friendly requires_subscription
  uploader live gallery_loc price keywords genres access stock_tickers language`.split(/\s+/)

function labelRule(name: string): string {
  return `${name}::before { content: "${name.replace(/_loc$/, '').replaceAll('_', ' ')} " }`
}

const RULES = String.raw`
:root {
  color-scheme: light dark;
  --page: #fff; --ink: #1b2028; --soft: #626c7a; --line: #e3e6eb; --chip: #eef1f6; --accent: #2856c0;
}
@media (prefers-color-scheme: dark) {
  :root { --page: #12151a; --ink: #e6e9ee; --soft: #98a2b1; --line: #2c323d; --chip: #232934; --accent: #8fb1ff }
}
urlset, sitemapindex {
  display: block; max-width: 66rem; margin: 0 auto; padding: 2rem 1.25rem;
  background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif;
  font-variant-numeric: tabular-nums; overflow-wrap: anywhere;
}
urlset::before, sitemapindex::before {
  content: "Sitemap"; display: block; padding-bottom: .8rem; font-size: 1.7rem; font-weight: 700;
}
sitemapindex::before { content: "Sitemap index" }

:root > * {
  display: flex; flex-wrap: wrap; align-items: baseline; gap: .25rem .5rem;
  padding: .55rem 0; border-top: 1px solid var(--line);
  /* A file may have 50,000 of these, and only those in view need laying out. */
  content-visibility: auto; contain-intrinsic-size: auto 1.5rem;
}
:root > * > * { color: var(--soft); font-size: .85rem }
:root > * > loc { flex: 1 1 calc(100% - 26rem); min-width: min(20rem, 100%); color: var(--accent); font-size: 1em; user-select: all }
lastmod, changefreq, priority { padding-left: .5rem; white-space: nowrap }
priority::before { content: "priority " }

/* An extension's element that holds others is a row of its own. */
:root > * > :has(*) { flex-basis: 100%; box-sizing: border-box; padding-left: .7rem; border-left: 2px solid var(--line) }
:root > * > * * { color: var(--ink) }
:root > * > * :not(:has(*)) { display: inline-block; margin-right: .9rem }
:root > * > * ::before { color: var(--soft) }
:root > * > :has(*)::before { display: inline-block; min-width: 4.2rem; font-weight: 600 }
image::before { content: "Image" }
video::before { content: "Video" }
news::before { content: "News" }
PageMap::before { content: "PageMap" }
title { font-weight: 600 }
DataObject::before { content: attr(type) ": " }
Attribute::before { content: attr(name) " " }
Attribute::after { content: attr(value) }
restriction::before, platform::before { content: attr(relationship) " " }
mobile::before { content: "mobile " attr(type); padding-left: .5rem }

/* Alternates come last, on a line of their own. */
:root > :has(> link)::after { content: ""; order: 1; flex-basis: 100% }
:root > * > link { display: block; order: 2; padding: .05rem .55rem; background: var(--chip); border-radius: 1rem }
link::before { content: attr(hreflang) " "; color: var(--ink); font-weight: 600 }
link::after { content: attr(href) }

`

export const CSS = `${RULES}${LABELS.map(labelRule).join('\n')}\n`
