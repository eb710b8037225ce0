import { readFileSync } from 'node:fs'
import { fromDirectory } from 'sitemapsmith/sources'
import { describe, expect, test } from 'vitest'
import { folderWith } from '../support/files.js'
import { nightlySite, stamp } from '../support/nightly.js'
import { BASE, collect } from '../support/sitemaps.js'

const range = (count) => Array.from({ length: count }, (_, index) => index)
const path = (n) => `/post-${n}/`
const link = (n, text = `Post ${n}`) => `<a href="${path(n)}">${text}</a>`
const text = (n) => `<h1>Post ${n}</h1><p>How post ${n} begins.</p><p>How post ${n} ends.</p>`
const page = (
  n,
  body = `<main>${text(n)}</main>`,
  { title = `Post ${n} | Acme`, lang = 'en' } = {},
) =>
  `<!doctype html><html lang="${lang}"><head><title>${title}</title></head><body>${body}</body></html>`
const main = (n, more = '') => page(n, `<main>${text(n)}${more}</main>`)
const posts = (render, numbers = range(20)) =>
  Object.fromEntries(numbers.map((n) => [path(n), render(n, numbers)]))

/** The pages that the second of two builds finds changed. */
async function changed(before, after) {
  const { build } = nightlySite()
  await build(1, before)
  const { dates, changed } = await build(2, after)
  expect(dates).toEqual(Object.fromEntries(changed.map((loc) => [loc, stamp(2)])))
  return changed
}
/** `render(n, v)` gives version 0 or 1 of a page. */
const versions = (render, numbers?) => [0, 1].map((v) => posts((n) => render(n, v), numbers))
const edited = (pages, n, from, to) => {
  expect(pages[path(n)]).toContain(from)
  return { ...pages, [path(n)]: pages[path(n)].replace(from, to) }
}

const CHROME = {
  'a box inside main': (n, v) =>
    main(n, `<div><h2>Popular</h2><p>Our pick of week ${v}.</p>${link(v)}</div>`),
  'a new cookie banner': (n, v) =>
    page(n, `${v ? '<div>We use cookies. <button>OK</button></div>' : ''}<div>${text(n)}</div>`),
  'a footer known only by its class': (n, v) =>
    page(n, `${text(n)}<div class="container footer">© 202${v}</div>`),
  "the site's name in titles": (n, v) =>
    page(n, undefined, { title: v ? `Bolt: Post ${n}` : `Post ${n} - Acme` }),
  'a new breadcrumb': (n, v) =>
    page(n, `<main>${v ? `<div><a href="/">Home</a> › Post ${n}</div>` : ''}${text(n)}</main>`),
  'a new table of contents': (n, v) =>
    main(
      n,
      `${v ? `<ul><li><a href="#a">Part ${n}</a></ul>` : ''}<h2>Part ${n}${v ? '<a href="#a">#</a>' : ''}</h2>`,
    ),
  'new line numbers': (n, v) =>
    main(
      n,
      `<pre>cut(${n})</pre>${`<div aria-hidden="true">${range(n).join('<br>')}</div>`.repeat(v)}`,
    ),
  'a byline': (n, v) => main(n, `<p>${v ? 'Written by' : 'By'} Ada · ${n} words</p>`),
  'a date format': (n, v) =>
    main(n, `<p>Posted ${v ? `March ${n + 1}, 2024` : `2024-03-${n + 10}`}</p>`),
  'a time of rendering': (n, v) =>
    page(n, `<main>${text(n)}</main><footer>Build ${v}x${n}</footer>`),
  ...Object.fromEntries(
    Object.entries({
      'an id': (n, v) => `This page was served for request c0ffee${v}${n}`,
      'a duration': (n, v) => `Страница создана за 0.0${v}${n + 10} секунд`,
      'a counter': (n, v) => `Просмотров: ${n * 2 + v}`,
      'a counter in a sentence': (n, v) => `Diese Seite wurde ${n * 2 + v} Mal aufgerufen`,
      'a counter in a section': (n, v) =>
        `<h2>Info</h2><p>Sie wurde ${n * 2 + v} Mal aufgerufen</p>${link(0)}`,
      'a time in a long line': (n, v) => `${'All rights reserved. '.repeat(5)}12:0${v}:${n + 10}`,
      'a label with the title': (n, v) => `Share “Post ${n}” on ${v ? 'Mastodon' : 'Twitter'}`,
      'a label with the path': (n, v) => `${v ? 'Source' : 'Made from'}: docs/post-${n}.md`,
      'a sentence with the title': (n, v) =>
        `Did you ${v ? 'enjoy' : 'like'} Post ${n}? Then please share it with your friends.`,
      'a new sentence with the path': (n, v) =>
        `Found a mistake in docs/post-${n}.md? Tell us, and we will fix it soon.`.repeat(v),
      'a random tip': (n, v) => `Tip ${(n + v * 12) % 40} is to measure twice and cut once`,
      'a time in a section': (n, v) =>
        `<h2>About</h2><p>Built at 1${v}:${n + 10}</p>${link(0, 'Home')}`,
    }).map(([name, line]) => [
      `${name} outside main`,
      (n, v) => page(n, `<main>${text(n)}</main><div>${line(n, v)}</div>`),
    ]),
  ),
  'counters on a few pages': (n, v) =>
    main(n, `<p>${n * 100 + (n < 2 ? v : 0)} views, Comments: ${n === 5 ? v : 0}</p>`),
  'a relative time on one page': (n, v) =>
    main(n, `<p>Post ${n} appeared ${n === 2 && !v ? 'yesterday' : `${n} days ago`}</p>`),
  'a relative time in German': (n, v) =>
    page(n, `<main>${text(n)}<p>vor ${n === 2 ? v + 30 : n} Tagen</p></main>`, { lang: 'de' }),
  'the text of a time': (n, v) =>
    main(n, `<p><time datetime="2024-03-${n + 10}">${n === 2 ? v : n}w</time></p>`),
  'a rotating quotation': (n, v) => main(n, `<blockquote>Saying ${(n + v) % 3}</blockquote>`),
  'other markup for the same text': (n, v) =>
    v
      ? page(
          n,
          `<article><h1>${link(n)}</h1><div>How post <b>${n}</b><br>begins. How post ${n} ends.</div></article>`,
        )
      : page(n),
  'a new layout': (n, v) => {
    const parts = [`<div>Filed as number ${n}</div>`, text(n), '<div>Subscribe!</div>']
    return page(n, `<main>${(v ? parts.reverse() : parts).join('')}</main>`)
  },
}

describe.each(Object.entries(CHROME))('%s', (_name, render) => {
  test('moves no date, and hides no edit on the same night', async () => {
    const [before, after] = versions(render)
    expect(await changed(before, after)).toEqual([])
    expect(await changed(before, edited(after, 7, 'ends', 'closes'))).toEqual([path(7)])
  })
})

test.each([
  [
    'a div beside articles',
    (own) => `<div>${own}</div><article><h2>${link(0)}</h2><p>Teaser</p></article>`,
  ],
  ['the body', (own) => own],
  ['a div outside main', (own) => `<main>Shared</main><div>${own}</div>`],
  ...['aside', 'footer', 'header', 'nav', 'pre', 'h2', 'button'].map((tag) => [
    tag,
    (own) => `<main>Shared</main><${tag}>${own}</${tag}>`,
  ]),
  ['a table', (own) => `<table><tr><td>Note<td>${own}</table>`],
  ["an image's alt", (own) => `<img src="a.png" alt="${own}">`],
  ['a link in a sentence', (own) => `<p>For more, please read ${link(0, own)}.</p>`],
  ['a link to another site', (own) => `<ul><li><a href="https://other.example/">${own}</a></ul>`],
  ['a div that starts with a link', (own) => `<div>${link(0, 'Home')}<p>${own}</p></div>`],
  ['a hand-written list', (own) => `<ul><li>${link(0)} – ${own}<li>${link(1)} – Shared</ul>`],
  [
    'a section that ends in a link',
    (own) => `<section><h2>More</h2><p>${own}</p>${link(0)}</section>`,
  ],
])('own text in %s counts', async (_name, wrap) => {
  const before = posts((n) => page(n, wrap(`Oak ${n} takes three coats`)))
  expect(await changed(before, edited(before, 7, 'three', 'two'))).toEqual([path(7)])
})

describe.each(['aside', 'footer', 'header', 'nav', 'div'])('own text in %s', (tag) => {
  const around = (n, own, rest = '') =>
    page(n, `<main>${text(n)}</main><${tag}>${own}</${tag}>${rest}`)

  test.each([
    ['a sentence', (n, v) => `Oak ${n} takes ${v ? 'two' : 'three'} coats`],
    ['a figure in a sentence', (n, v) => `Oak ${n} takes ${v + 2} coats`],
    [
      'a sentence with the title',
      (n, v) => `Post ${n} is about oak ${n}, which takes ${v + 2} coats`,
    ],
    ['a price', (n, v) => `Price: €${n * 2 + v}`],
    ['a price in a section', (n, v) => `<h2>Buy</h2><p>€${n * 2 + v}</p>${link(0)}`],
    ['a new note', (n, v) => `Oak ${n} needs a dry room`.repeat(v)],
    ['a section', (n, v) => `<h2>Care</h2><p>Oak ${n} takes ${v + 2} coats</p>${link(0)}`],
  ])('counts when %s changes on every page', async (_name, own) => {
    expect(await changed(...versions((n, v) => around(n, own(n, v))))).toHaveLength(20)
  })

  test('counts beside a build time that changes on every page', async () => {
    const [before, after] = versions((n, v) =>
      around(n, `Oak ${n} takes three coats`, `<${tag}>Built at 1${v}:${n + 10}</${tag}>`),
    )
    expect(await changed(before, edited(after, 7, 'three', 'two'))).toEqual([path(7)])
  })
})

test('a build time in the footer hides no new date in a sidebar', async () => {
  const [before, after] = versions((n, v) =>
    main(n, `<aside>Open until ${n + 1} May 2026</aside><footer>Built at 1${v}:${n + 10}</footer>`),
  )
  expect(await changed(before, edited(after, 7, 'May', 'June'))).toEqual([path(7)])
})

describe('edits', () => {
  const before = posts((n) => main(n, '<p>In stock</p>'))

  test.each([
    ['a deleted paragraph', '<p>How post 7 ends.</p>', ''],
    ['a new paragraph', '</h1>', '</h1><p>A correction.</p>'],
    ['reordered paragraphs', 'begins.</p><p>How post 7 ends', 'ends.</p><p>How post 7 begins'],
    ['a new title', 'Post 7 |', 'Seven |'],
    ['one character', 'ends.', 'ends!'],
    ['shared text replaced here', 'In stock', 'Sold out'],
  ])('%s', async (_name, from, to) => {
    expect(await changed(before, edited(before, 7, from, to))).toEqual([path(7)])
  })

  test('a page of 30,000 paragraphs is judged like any other', async () => {
    const long = range(30_000)
      .map((line) => `<p>Line ${line}</p>`)
      .join('')
    const [old, current] = versions((n, v) => main(n, `<p>Offer ${v}</p>${n === 7 ? long : ''}`))
    expect(await changed(old, current)).toEqual([])
  })

  test('an edit of every page moves every date', async () => {
    const [old, current] = versions((n, v) => main(n, `<p>Page ${n}, version ${v}</p>`))
    expect(await changed(old, current)).toHaveLength(20)
  })

  test('the same edit on a few of the pages that share a value counts', async () => {
    const after = range(5).reduce((pages, n) => edited(pages, n, 'In stock', 'Sold out'), before)
    expect(await changed(before, after)).toEqual(range(5).map(path))
    const noted = range(2).reduce((pages, n) => edited(pages, n, '</h1>', '</h1>Outdated'), before)
    expect(await changed(before, noted)).toEqual(range(2).map(path))
  })
})

describe('other pages', () => {
  const near = (n, all, count) =>
    range(count).map((step) => all[(all.indexOf(n) + step + 1) % all.length])
  const BOXES = {
    'links to the neighbours': (n, all) =>
      [
        ['Previous post:', -1],
        ['Next post:', 1],
      ]
        .map(([label, step]) => [label, all[all.indexOf(n) + step]])
        .map(([label, to]) => (to === undefined ? '' : `<p>${label} ${link(to)}</p>`))
        .join(''),
    'a sentence with links': (n, all) =>
      `<p>You might also enjoy reading ${near(n, all, 2)
        .map((to) => link(to))
        .join(' and ')}.</p>`,
    'articles with excerpts': (n, all) =>
      near(n, all, 5)
        .map(
          (to) =>
            `<article><header><span>3 March</span><h3>${link(to)}</h3></header><p>How post ${to} begins.</p></article>`,
        )
        .join(''),
    'excerpts that differ on each page': (n, all) =>
      `<ul>${near(n, all, 3)
        .map((to) => `<li>${link(to)} – Why readers of ${n} like ${to}</li>`)
        .join('')}</ul>`,
    'bare headings and excerpts': (n, all) =>
      near(n, all, 2)
        .map((to) => `<h3>${link(to)}</h3><p>Summary ${to}…</p>`)
        .join(''),
    'a card with "Read more"': (n, all) =>
      near(n, all, 1)
        .map((to) => `<div><h3>Post ${to}</h3><p>Summary ${to}…</p>${link(to, 'Read more')}</div>`)
        .join(''),
    'dated links': (n, all) =>
      `<div><h2>Later</h2><ul>${near(n, all, 2)
        .map((to) => `<li><span>${to + 1} May 2024</span> ${link(to)}</li>`)
        .join('')}</ul></div>`,
    'lines with excerpts': (n, all) =>
      near(n, all, 2)
        .map((to) => `<p>${link(to)}: a summary of number ${to}</p>`)
        .join(''),
    'excerpts in spans': (n, all) =>
      near(n, all, 2)
        .map((to) => `<div>${link(to)} <span>A summary of number ${to}</span></div>`)
        .join(''),
    'excerpts over links': (n, all) =>
      near(n, all, 2)
        .map(
          (to) => `<li><p>${`A summary of number ${to}. `.repeat(3)}</p>${link(to, 'More')}</li>`,
        )
        .join(''),
    'cards that are links': (n, all) =>
      near(n, all, 2)
        .map((to) => link(to, `<img alt="Cover ${to}"><h3>Post ${to}</h3><p>Summary ${to}</p>`))
        .join(''),
    'cards with covers and authors': (n, all) =>
      near(n, all, 2)
        .map(
          (to) =>
            `<div>${link(to, `<img alt="Cover ${to}">`)}<div><a href="/tag/">Wood</a><h3>${link(to)}</h3><p>Summary ${to}</p><p>By <a href="/ada/">Ada</a>, ${to + 1} May 2024</p></div></div>`,
        )
        .join(''),
    ...Object.fromEntries(
      Object.entries({
        'links and excerpts as paragraphs': (to) => `<p>${link(to)}</p><p>Summary ${to}</p>`,
        'links and excerpts as lines': (to) => `${link(to)}<br>Summary ${to}<br>`,
        'rows of excerpts': (to) =>
          `<table><tr><td>${link(to)}<td>A summary of number ${to}</table>`,
        'cards under an empty link': (to) =>
          `<article><h2>Post ${to}</h2><p>Summary ${to}</p>${link(to, '')}</article>`,
      }).map(([name, teaser]) => [name, (n, all) => near(n, all, 2).map(teaser).join('')]),
    ),
    'a last word or a link': (n, all) =>
      n === all.at(-1) ? '<p>That is all.</p>' : `<p>Now go on to ${link(near(n, all, 1)[0])}</p>`,
    'bare titles': (n, all) =>
      near(n, all, 2)
        .map((to) => `<h3>Post ${to}</h3>`)
        .join(''),
    'an aside with a count': (n, all) =>
      `<aside><p>Post ${all.indexOf(n)} of ${all.length}</p>${link(0, 'Oak')} (${all.length})</aside>`,
  }

  test.each(Object.entries(BOXES))(
    'come and go without moving an article that has %s',
    async (_name, box) => {
      const site = (numbers) => posts((n, all) => main(n, box(n, all)), numbers)
      const before = site(range(21))
      expect(await changed(before, site(range(22)))).toEqual([])
      const after = site(range(21).filter((n) => n !== 8 && n !== 20))
      expect(await changed(before, after)).toEqual([])
      expect(await changed(before, edited(after, 7, 'ends', 'closes'))).toEqual([path(7)])
    },
  )

  test.each([1, 6])('an edit that %i teasers repeat moves only its own page', async (count) => {
    const before = posts((n, all) =>
      main(
        n,
        near(n, all, count)
          .map((to) => `<div><h3>${link(to)}</h3><p>How post ${to} begins.</p></div>`)
          .join(''),
      ),
    )
    const replace = (html) =>
      html.replaceAll('post 7 begins', 'post 7 starts').replaceAll('Post 7', 'Seven')
    const after = Object.fromEntries(
      Object.entries(before).map(([loc, html]) => [loc, replace(html)]),
    )
    expect(await changed(before, after)).toEqual([path(7)])
  })

  test('an opening that unlinked teasers quote is still its own', async () => {
    const [before, after] = versions((n, v) =>
      main(n, n === 7 ? '' : '<article><h2>Post 7</h2><p>How post 7 begins.</p></article>').replace(
        'post 7 begins',
        `post 7 begins ${v}`,
      ),
    )
    expect(await changed(before, after)).toEqual([path(7)])
  })

  test("a new page does not make a banner under the site's name an edit", async () => {
    const site = (banner, numbers) =>
      posts((n) => page(n, `<div><a href="/">Acme</a></div>${banner}${text(n)}`), numbers)
    expect(await changed(site('', range(20)), site('<p>Cookies</p>', range(21)))).toEqual([])
  })

  test('a title that every page quotes is still its own', async () => {
    const [before, after] = versions((n, v) =>
      main(n, `<p>If you are new here, read ${link(7)} first.</p>`).replaceAll(
        'Post 7',
        `Seven ${v}`,
      ),
    )
    expect(await changed(before, after)).toEqual([path(7)])
  })

  test('a section that becomes a page of its own, or the reverse, is an edit', async () => {
    const whole = edited(
      posts((n) => main(n)),
      7,
      '</main>',
      `${text(20).replaceAll('h1', 'h2')}</main>`,
    )
    const split = posts((n) => main(n), range(21))
    expect(await changed(whole, split)).toEqual([path(7)])
    expect(await changed(split, whole)).toEqual([path(7)])
  })

  test("a new section counts even if its heading is another page's title", async () => {
    const before = posts((n) => main(n, link(1)))
    const section = `<h2>Post 3</h2><p>A remark.</p>${link(2)}`
    expect(await changed(before, edited(before, 7, link(1), section))).toEqual([path(7)])
  })

  test('a tag page or an archive changes with its list', async () => {
    const list = (title, numbers, intro = '') =>
      page(
        title,
        `<main><h1>${title}</h1>${intro}${numbers.map((n) => `<li>${link(n)}</li>`).join('')}</main>`,
      )
    const site = (all) => ({
      ...posts((n) => main(n), all),
      '/archive/': list('Archive', all, '<p>All that we wrote.</p>'),
      '/even/': list(
        'Even',
        all.filter((n) => n % 2 === 0),
      ),
      '/odd/': list(
        'Odd',
        all.filter((n) => n % 2 === 1),
      ),
    })
    expect(await changed(site(range(20)), site(range(21)))).toEqual(['/archive/', '/even/'])
  })
})

describe('languages', () => {
  const SIZES = { en: 14, de: 3, fr: 2, ja: 1 }
  const site = (render) =>
    Object.fromEntries(
      Object.entries(SIZES).flatMap(([lang, size]) =>
        range(size).map((n) => [`/${lang}${path(n)}`, page(n, render(lang, n), { lang })]),
      ),
    )
  const article = (lang, n) => `<h1>${lang} ${n}</h1><p>Text ${lang} ${n}</p>`

  test('each has its own chrome, however few pages it has', async () => {
    const [before, after] = [0, 1].map((v) =>
      site(
        (lang, n) =>
          `<main>${article(lang, n)}${lang === 'ja' ? '' : `<div>Offer ${lang} ${v}</div>`}</main><div>${`Cookies ${lang}`.repeat(v)}</div>`,
      ),
    )
    expect(await changed(before, after)).toEqual([])
    for (const loc of ['/fr/post-1/', '/ja/post-0/']) after[loc] = after[loc].replace('Text', 'New')
    expect(await changed(before, after)).toEqual(['/fr/post-1/', '/ja/post-0/'])
  })

  test('an article that every language serves untranslated is still edited', async () => {
    const [before, after] = [0, 1].map((v) =>
      site(
        (lang, n) =>
          `<main>${n === 0 ? `<h1>Terms</h1><p>Edition ${v}</p>` : article(lang, n)}</main>`,
      ),
    )
    expect(await changed(before, after)).toEqual(
      ['de', 'en', 'fr', 'ja'].map((lang) => `/${lang}/post-0/`),
    )
  })
})

describe.each(
  Object.entries({
    'a heading': (title, summary) => `<article><h2>${title}</h2><p>${summary}</p></article>`,
    'no heading': (title, summary) => `<div><div>${title}</div><div>${summary}</div></div>`,
    'a date': (title, summary, n) => `<h3>${title}</h3><p>${n} May 2024</p><p>${summary}</p>`,
    'a cover': (title, summary, n) => `<img alt="Photo ${n}"><h3>${title}</h3><p>${summary}</p>`,
  }),
)('unlinked cards with %s', (_name, card) => {
  const site = (numbers, reworded?) => {
    const opening = (n) => `Comment le billet ${n} ${n === reworded ? 'débute' : 'commence'}`
    const french = numbers.map((n) => {
      const others = numbers.filter((other) => other !== n)
      const cards = others.map((to) => card(`Billet ${to}`, `${opening(to)}…`, to)).join('')
      const body = `<h1>Billet ${n}</h1><p>${opening(n)} ici.</p><p>Fin ${n}.</p>${cards && `<h2>À lire</h2>${cards}`}`
      return [
        `/fr${path(n)}`,
        page(n, `<main>${body}</main>`, { title: `Billet ${n}`, lang: 'fr' }),
      ]
    })
    return { ...posts((n) => main(n)), ...Object.fromEntries(french) }
  }

  test.each([[[1]], [[1, 3]], [[1, 3, 2]]])(
    'move no date when a language of two pages becomes %j, or the reverse',
    async (numbers) => {
      expect(await changed(site([1, 2]), site(numbers))).toEqual([])
      expect(await changed(site(numbers), site([1, 2]))).toEqual([])
    },
  )

  test('follow an edit, and hide none', async () => {
    expect(await changed(site([1, 2]), site([1, 2], 2))).toEqual(['/fr/post-2/'])
    const after = site([1, 3])
    after['/fr/post-1/'] = after['/fr/post-1/'].replace('Fin', 'La fin')
    expect(await changed(site([1, 2]), after)).toEqual(['/fr/post-1/'])
  })
})

describe('a small site', () => {
  test.each([1, 3, 7, 12])(
    'of %i pages follows its main content, and not its landmarks',
    async (size) => {
      const [before, after] = versions(
        (n, v) =>
          page(
            n,
            `<nav>${n} ${v}</nav><main>${text(n)}${link(0, 'Home')}</main><footer>${v}</footer>`,
          ),
        range(size),
      )
      expect(await changed(before, after)).toEqual([])
      expect(await changed(before, edited(after, 0, 'ends', 'closes'))).toEqual([path(0)])
      expect(await changed(before, edited(before, 0, 'Home', 'Start'))).toEqual([path(0)])
    },
  )

  test('of a dozen pages is not moved by a banner', async () => {
    expect(await changed(...versions(CHROME['a new cookie banner'], range(12)))).toEqual([])
  })
})

describe('a change of template that reaches pages on different nights', () => {
  const [before, after] = versions((n, v) =>
    main(n, `<div>Offer ${v}</div>${'<div>Cookies</div>'.repeat(v)}`),
  )

  test('as when one is away, or cached', async () => {
    const { build } = nightlySite()
    await build(1, before)
    const others = Object.fromEntries(Object.entries(after).filter(([loc]) => loc !== path(3)))
    await build(2, { ...others, [path(4)]: before[path(4)] })
    expect(await build(3, after)).toEqual({ dates: {}, added: [path(3)], changed: [], removed: [] })
  })

  test.each([
    ['few', 'rest'],
    ['rest', 'few'],
  ])('as when only builds %s, then %s', async (first, second) => {
    const [old, current] = versions((n, v) => main(n, `<div>Offer ${v}</div>`))
    const isFew = ({ loc }) => loc.endsWith(path(0))
    const fill = (builder, folder) =>
      builder
        .group('few', (group) =>
          group.addAll(fromDirectory(folder)).exclude((entry) => !isFew(entry)),
        )
        .group('rest', (group) => group.addAll(fromDirectory(folder)).exclude(isFew))
    const { build } = nightlySite()
    await build(1, old, fill)
    expect((await build(2, current, fill, { only: [first] })).changed).toEqual([])
    expect((await build(3, current, fill, { only: [second] })).changed).toEqual([])
    const { changed } = await build(4, edited(current, 0, 'ends', 'closes'), fill, {
      only: ['few'],
    })
    expect(changed).toEqual([path(0)])
  })
})

test('the kinds of block keep the numbers that histories store', async () => {
  const { build, history } = nightlySite()
  const card = `<div>${link(1)}<p>A summary</p></div>`
  await build(1, { '/': page(0, `<main>${card}${card}</main><footer>Made by hand</footer>`) })
  const blocks = Buffer.from(readFileSync(history, 'utf8').split('\t')[5], 'base64')
  const kinds = new Set([...blocks].filter((_, at) => at % 6 === 4).map((byte) => byte >> 4))
  expect([...kinds]).toEqual(expect.arrayContaining([0, 1, 5, 7, 9, 14]))
})

test("a hash that map gives a scanned page is the user's, and decides", async () => {
  const { build } = nightlySite()
  const [before, after] = versions((n, v) => main(n, `<p>${n}, ${v}</p>`))
  const fill = (v) => (builder, folder) =>
    builder
      .addAll(fromDirectory(folder))
      .map((entry) => ({ ...entry, contentHash: entry.loc.endsWith(path(1)) ? `${v}` : 'same' }))
  await build(1, before, fill(0))
  expect((await build(2, after, fill(1))).changed).toEqual([path(1)])
})

test.each([
  [
    'a generator',
    (builder, source) =>
      builder.addAll(async function* () {
        for await (const entry of source) yield Object.assign(entry, { priority: 0.5 })
      }),
  ],
  ['a list', (builder, _source, entries) => builder.addAll(entries.reverse())],
  ['add', (builder, _source, entries) => entries.forEach((entry) => builder.add(entry))],
])('pages that pass through %s are still dated by their own text', async (_name, fill) => {
  const [before, after] = versions(CHROME['a box inside main'])
  const { build } = nightlySite()
  const changedBy = async (number, pages) => {
    const files = Object.entries(pages).map(([loc, html]) => [`${loc.slice(1)}index.html`, html])
    const source = fromDirectory(folderWith(Object.fromEntries(files)), { baseUrl: BASE })
    const entries = await collect(source)
    expect(entries).toStrictEqual(JSON.parse(JSON.stringify(entries)))
    return (await build(number, {}, (builder) => fill(builder, source, entries))).changed
  }
  await changedBy(1, before)
  expect(await changedBy(2, edited(after, 7, 'ends', 'closes'))).toEqual([path(7)])
})
