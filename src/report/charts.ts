import type { FileReport } from '../problems/report.js'
import { MAX_BYTES, MAX_URLS } from '../protocol/limits.js'
import { counted, excerpt, formatBytes, formatCount } from '../util/wording.js'
import { type Html, html } from './html.js'
import type { Languages } from './languages.js'
import { AGES, type Survey } from './survey.js'

const SHOWN_FILES = 12
const LISTED_FILES = 250
const SHOWN_SECTIONS = 10

function percent(part: number, whole: number): string {
  const share = whole === 0 ? 0 : (part / whole) * 100
  if (share > 0 && share < 1) return '<1%'
  return share > 99 && share < 100 ? '>99%' : `${Math.round(share)}%`
}

function bar(part: number, whole: number): Html {
  const width = whole === 0 ? 0 : Math.min(part / whole, 1) * 100
  return html`<span class="bar${part > whole && ' over'}"
    >${part > 0 && html`<i style="width:${width.toFixed(1)}%"></i>`}</span
  >`
}

export function filesTable(all: readonly FileReport[]): Html {
  const fill = ({ urls, sitemaps = urls, bytes }: FileReport): number =>
    Math.max(sitemaps / MAX_URLS, bytes / MAX_BYTES)
  const rank = (file: FileReport): number =>
    fill(file) > 1 ? 0 : file.sitemaps === undefined ? 2 : 1
  const files = all
    .filter(({ status, name }) => status !== 'removed' && !name.endsWith('.css'))
    .sort((a, b) => rank(a) - rank(b))
  const table = (rows: FileReport[]): Html =>
    html`<table class="files">
      <tr>
        <th>File</th>
        <th colspan="2">Entries, of ${formatCount(MAX_URLS)}</th>
        <th colspan="2">Size, of ${formatBytes(MAX_BYTES)}</th>
      </tr>
      ${rows.map(
        ({ name, urls, sitemaps, bytes }) =>
          html`<tr>
            <td>${excerpt(name)}${sitemaps !== undefined && html` <small>index</small>`}</td>
            <td class="number">${formatCount(sitemaps ?? urls)}</td>
            <td>${bar(sitemaps ?? urls, MAX_URLS)}</td>
            <td class="number">${formatBytes(bytes)}</td>
            <td>${bar(bytes, MAX_BYTES)}</td>
          </tr>`,
      )}
    </table>`
  if (files.length === 0) return html`<p class="none">No files.</p>`
  const unlisted = files.length - LISTED_FILES
  return html`${table(files.slice(0, SHOWN_FILES))}${
    files.length > SHOWN_FILES &&
    html`<details>
      <summary>${counted(files.length - SHOWN_FILES, 'more file')}</summary>
      ${table(files.slice(SHOWN_FILES, LISTED_FILES))}${unlisted > 0 && html`<p class="none">${formatCount(unlisted)} more are not listed.</p>`}
    </details>`
  }`
}

function shares(rows: readonly (readonly [string, number])[], pages: number): Html {
  return html`<table class="shares">
    ${rows.map(
      ([name, count]) =>
        html`<tr>
          <td>${excerpt(name, 40)}</td>
          <td class="number">${formatCount(count)}</td>
          <td>${bar(count, pages)}</td>
          <td class="number soft">${percent(count, pages)}</td>
        </tr>`,
    )}
  </table>`
}

export function sectionsTable({ sections, pages }: Survey): Html {
  const largest = [...sections].sort((a, b) => b[1] - a[1]).slice(0, SHOWN_SECTIONS)
  const rest = pages - largest.reduce((sum, [, count]) => sum + count, 0)
  return shares(rest > 0 ? [...largest, ['all others', rest]] : largest, pages)
}

export function coverageTable({ fields, pages }: Survey): Html {
  return shares([...fields], pages)
}

export function agesChart({ ages, pages }: Survey): Html {
  const undated = pages - ages.reduce((sum, count) => sum + count, 0)
  const columns = [
    ...AGES.map(([label], index) => [label, ages[index] ?? 0] as const),
    ['No date', undated] as const,
  ]
  const tallest = Math.max(...columns.map(([, count]) => count), 1)
  return html`<div class="ages">
    ${columns.map(([label, count], index) => html`<div class="${index === 0 ? 'future' : index === AGES.length && 'undated'}"><b>${formatCount(count)}</b><i style="height:${count === 0 ? 0 : Math.max((count / tallest) * 120, 2).toFixed(0)}px"></i><span>${label}</span></div>`)}
  </div>`
}

export function languageMatrix(languages: Languages): Html {
  if (languages.codes.length === 0) return html`<p class="none">No page has alternates.</p>`
  const cell = ({ links, missing }: { links: number; missing: number }): Html =>
    links === 0
      ? html`<td class="soft">·</td>`
      : html`<td class="${missing > 0 ? 'gap' : 'whole'}">
          ${formatCount(links)}${missing > 0 && html`<small>${formatCount(missing)} not returned</small>`}
        </td>`
  return html`<div class="scroll">
      <table class="matrix">
        <tr>
          <th class="soft">from \\ to</th>
          ${languages.codes.map((code) => html`<th>${code}</th>`)}
        </tr>
        ${languages.matrix().map(
          ({ code, cells }) =>
            html`<tr>
              <th>${code}</th>
              ${cells.map(cell)}
            </tr>`,
        )}
      </table>
    </div>
    ${languages.isCutShort && html`<p class="none">Only the first ${languages.codes.length} languages are shown.</p>`}`
}
