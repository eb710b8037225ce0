import { groupProblems } from '../problems/log.js'
import type { Problem } from '../problems/problem.js'
import type { Report } from '../problems/report.js'
import { counted, excerpt, formatCount } from '../util/wording.js'
import { agesChart, coverageTable, filesTable, languageMatrix, sectionsTable } from './charts.js'
import { Html, html } from './html.js'
import { STYLE } from './style.js'
import type { Survey } from './survey.js'

/** One page with no script, which loads nothing. Its size does not grow with the number of URLs. */
export function renderReport(subject: string, report: Report, survey: Survey): string {
  const { ok, errors, warnings, urls, files, duplicates, excluded, skipped } = report
  const verdict = ok ? (warnings > 0 ? 'Valid, with warnings' : 'Valid') : 'Not valid'
  const figures = {
    URLs: urls,
    Files: files.filter(({ status }) => status !== 'removed').length,
    Errors: errors,
    Warnings: warnings,
    Repeats: duplicates,
    'Left out': excluded + skipped,
  }
  const section = (title: string, hint: string, body: Html): Html =>
    html`<section>
      <h2>${title} <small>${hint}</small></h2>
      ${body}
    </section>`

  return `<!doctype html>\n${
    html`<html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="robots" content="noindex" />
        <meta
          http-equiv="Content-Security-Policy"
          content="default-src 'none'; style-src 'unsafe-inline'"
        />
        <title>${verdict}: ${excerpt(subject)}</title>
        <style>
          ${new Html(STYLE)}
        </style>
      </head>
      <body>
        <header class="${ok ? (warnings > 0 ? 'warning' : 'good') : 'error'}">
          <h1>${verdict}</h1>
          <p>
            ${excerpt(subject)} · ${survey.now.toISOString().slice(0, 16).replace('T', ' ')} UTC
          </p>
          <dl>
            ${Object.entries(figures).map(
              ([name, count]) =>
                html`<div>
                  <dt>${name}</dt>
                  <dd>${formatCount(count)}</dd>
                </div>`,
            )}
          </dl>
        </header>
        ${section('Problems', 'by code, each with its fix', problemList(report))}
        ${section('Files', 'against the limits, uncompressed', filesTable(files))}
        <div class="pair">
          ${section('Sections', 'URLs by first folder', sectionsTable(survey))}
          ${section('Coverage', 'pages with each field and extension', coverageTable(survey))}
        </div>
        ${section('Age of lastmod', 'pages changed within', agesChart(survey))}
        ${section('Languages', 'hreflang links, and those with no link back', languageMatrix(survey.languages))}
        <footer>Made by sitemapsmith</footer>
      </body>
    </html>`.text
  }\n`
}

function problemList({ problems, problemCounts }: Report): Html {
  if (problems.length === 0) return html`<p class="none">None found.</p>`
  return html`${groupProblems(problems, problemCounts).map(
    ({ code, severity, problems: [first, ...others], more }) => {
      const rest = others.length + more
      return html`<div class="group ${severity}">
        <h3>
          <span class="badge">${severity}</span> ${code} <small>${formatCount(rest + 1)}</small>
        </h3>
        ${first && problemItem(first)}
        ${
          rest > 0 &&
          html`<details>
            <summary>${formatCount(rest)} more</summary>
            ${others.map(problemItem)}${more > 0 && html`<p class="none">${counted(more, 'more is', 'more are')} not listed.</p>`}
          </details>`
        }
      </div>`
    },
  )}`
}

function problemItem({ source, line, loc, field, message }: Problem): Html {
  const place = [source && line ? `${source}:${line}` : source, loc, field].filter(
    (part) => part !== undefined,
  )
  return html`<p>
    ${excerpt(message, 600)}<code>${place.map((part) => excerpt(part, 200)).join('  ·  ')}</code>
  </p>`
}
