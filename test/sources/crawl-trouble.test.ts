import { existsSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { crawl } from 'sitemapsmith/sources'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { folderWith, textOf } from '../support/files.js'
import { alternate, canonical, html, links, outcomeOf } from '../support/html.js'
import { cli, serve, serveRoutes } from '../support/processes.js'
import { BASE, collect, pages, richSite } from '../support/sitemaps.js'

const HTML = { 'content-type': 'text/html' }
const redirect = (location) => [302, { location }]
const run = (start, options, settings) =>
  outcomeOf(richSite(settings).addAll(crawl(start, options)))

/** `answer` gives a page's HTML, `[status, headers, body]`, or nothing for a 404. */
const serveSite = (answer) =>
  serve((request, response) => {
    const found = (request.url === '/robots.txt' ? undefined : answer(request.url, request)) ?? [
      404,
    ]
    const [status, headers, body] = Array.isArray(found) ? found : [200, HTML, found]
    response.writeHead(status, headers).end(body)
  })
const shop = (url) => (url === '/' ? links(...pages(30)) : `Page ${url}`)

describe('a blocked crawl', () => {
  const blockedAfter = (allowed, refusal) => {
    let requests = 0
    return (url) =>
      ++requests > allowed && url !== '/login'
        ? (refusal.replace?.('NUMBER', 1e9 + requests) ?? refusal)
        : shop(url)
  }

  test.each([
    [10, [403], 'HTTP 403'],
    [30, [403], 'HTTP 403'],
    [10, [404], 'HTTP 404'],
    [10, [503, { 'retry-after': '0' }], 'HTTP 503'],
    [10, redirect('/login?next=x'), '/login'],
    [10, redirect('/wall'), '/wall'],
    [10, [202, { 'x-amzn-waf-action': 'challenge' }], 'challenge'],
    [10, html('<title>Just a moment...</title>'), 'challenge'],
    [10, html('<title>Notice</title>', 'Support ID: NUMBER'), 'the same page'],
    [10, html('<title>Are you human?</title>'), 'challenge'],
    [10, html('<title>One moment</title>'), 'the same page'],
  ])('fails after %i pages, even under skipInvalid (%#)', async (allowed, refusal, text) => {
    const { origin } = await serveSite(blockedAfter(allowed, refusal))
    const { report } = await run(origin, {}, { skipInvalid: true })
    expect(report.problems).toMatchObject([
      { code: 'crawl-blocked', message: expect.stringContaining(text) },
    ])
  })

  test.each([[[403]], [redirect('/login')], ['Members only']])(
    "is not a members' area (%#)",
    async (refusal) => {
      const server = await serveSite((url) => (url.startsWith('/p/') ? refusal : shop(url)))
      expect((await run(server.origin)).report.ok).toBe(true)
      expect(server.requests.length).toBeLessThan(42)
    },
  )

  test.each([[[403]], [redirect('/login')], [redirect('/wall')]])(
    'fails if a cache still serves a few pages (%#)',
    async (refusal) => {
      for (const cached of [[], ['/p/1', '/p/2', '/p/3']]) {
        const { origin } = await serveSite((url) =>
          ['/', '/login', '/wall', ...cached].includes(url) ? shop(url) : refusal,
        )
        expect((await run(origin)).codes).toEqual(['crawl-blocked'])
      }
    },
  )

  test.each([
    [{ age: '3' }, [403]],
    [{ 'x-cache': 'Hit from cloudfront' }, redirect('/wall')],
    [{ 'cf-cache-status': 'HIT' }, 'One moment'],
  ])('fails if a cache serves most pages, and says so (%j)', async (headers, refusal) => {
    const isCached = (url) => /^\/(?:p\/1?\d)?$/.test(url)
    for (const isBlocked of [true, false]) {
      const { origin } = await serveSite((url) => {
        if (isCached(url)) return [200, { ...HTML, ...headers }, shop(url)]
        return isBlocked || /^\/p\/2\d$/.test(url) ? refusal : shop(url.split('?')[0])
      })
      expect((await run(origin)).codes.includes('crawl-blocked')).toBe(isBlocked)
    }
  })

  test.each([
    html('<title>Access Denied</title>', 'You have no permission. Reference 18.NUMBER'),
    html('<meta name="robots" content="noindex">', 'We have seen unusual traffic.'),
  ])('fails if every page but the start is one refusal with status 200 (%#)', async (refusal) => {
    for (const skipInvalid of [false, true]) {
      const refuse = blockedAfter(0, refusal)
      const { origin } = await serveSite((url) => (url === '/' ? shop(url) : refuse(url)))
      expect((await run(origin, {}, { skipInvalid })).codes).toEqual(['crawl-failed'])
    }
  })

  test.each([[redirect('/users/sign_in')], [html('<script>window._cf_chl_opt = {}</script>', '')]])(
    'fails if it is blocked from the start (%#)',
    async (refusal) => {
      const { origin } = await serveSite((url) => (url === '/' ? refusal : 'Sign in'))
      expect((await run(origin)).codes).toEqual(['crawl-failed'])
    },
  )

  test.each([[[403]], ['Are you human?']])(
    'resumes without the answers of the block (%#)',
    async (refusal) => {
      let answer = blockedAfter(10, refusal)
      const { origin } = await serveSite((url) => answer(url))
      const state = join(folderWith(), 'state')
      expect((await run(origin, { state })).codes).toEqual(['crawl-blocked'])
      answer = shop
      const { entries } = await run(origin, { state })
      expect(new Set(entries.map(({ contentHash }) => contentHash)).size).toBe(31)
    },
  )
})

describe('a page that reads like an error', () => {
  const HOME = html('<title>Nothing but oak</title>', links('/a', '/gone', '/guide'))
  const GUIDE = html('<title>Page not found: access denied</title>', 'How to fix these errors.')
  const site = { '/': HOME, '/a': html('', 'Page A'), '/guide': GUIDE }

  test.each([() => 'Not found', () => '<h1>404</h1>Oops', (url) => `Sorry, ${url} was not found.`])(
    'is a broken link if a made-up address gets it too (%#)',
    async (errorPage) => {
      const { origin } = await serveSite((url) => site[url] ?? html('', errorPage(url)))
      const { paths, leftOut, codes } = await run(origin)
      expect(paths).toEqual(['/', '/a', '/guide'])
      expect([leftOut, codes]).toEqual([{ '/gone': 'broken link' }, ['broken-link']])
    },
  )

  test('is listed if it is the home page of an app, which serves it for every route', async () => {
    const app = html('<title>Lost and not found</title>', links('/a', '/gone', '/guide'))
    const { origin } = await serveSite(() => app)
    expect((await run(origin)).paths).toEqual(['/', '/a', '/gone', '/guide'])
  })

  test.each([
    () => html('<title>Studio 404</title>', '<nav><a href="/">Home</a></nav><main></main>'),
    () => html('', '<div id="app">Sorry, this app needs JavaScript.</div>'),
    (url) => html('', `<header>Nothing but oak</header><main>Files in ${url}</main>`),
    () => html('<title>Blocked drains?</title>', 'We give you a human to talk to.'),
  ])('is listed if only a word on a catch-all route suggests it (%#)', async (route) => {
    const asked = []
    const { origin } = await serveSite((url) => {
      asked.push(url)
      return url === '/' ? HOME : route(url)
    })
    const { paths, codes } = await run(origin)
    expect([paths, codes]).toEqual([['/', '/a', '/gone', '/guide'], []])
    expect(asked).toHaveLength(4)
  })

  test('is no block if it says both "not found" and "access denied"', async () => {
    const hidden = html('', 'Page not found, or access denied.')
    const { origin } = await serveSite((url) => site[url] ?? hidden)
    expect((await run(origin)).leftOut).toEqual({ '/gone': 'broken link' })
  })
})

describe('pages with one title and a long header', () => {
  const runWith = async (parts) => {
    let requests = 0
    const { origin } = await serveSite((url) => {
      const [news, main] = parts(url, ++requests)
      const header = `<header>${news} ${'Welcome to our shop. '.repeat(20)}</header>`
      return html('<title>Shop</title>', `${header}<main>${main}</main>`)
    })
    return run(origin, { concurrency: 1 })
  }

  test('are no block when the header changes', async () => {
    const { paths } = await runWith((url, count) => [count > 3 ? 'Open' : 'Closed', shop(url)])
    expect(paths).toHaveLength(31)
  })

  test('do not hide a block', async () => {
    const { codes } = await runWith((url, count) => ['', count > 9 ? 'Slow down' : shop(url)])
    expect(codes).toEqual(['crawl-blocked'])
  })
})

describe('a cache is no sign of a block', () => {
  const OLD = ['/old/1', '/old/2', '/old/3', '/old/4']
  const cached = (body) => [200, { ...HTML, age: '5' }, body]

  test.each([
    ['answers 404 to a query', () => [404]],
    ['redirects what it does not know to its home page', () => redirect('/')],
    ['refuses a query, and some pages', (url) => [/\?|old/.test(url) ? 403 : 404]],
  ])('on a site that %s', async (_, other) => {
    const site = { '/': cached(links(...OLD, '/a')), '/a': cached('Page A') }
    const { origin } = await serveSite((url) => site[url] ?? other(url))
    expect((await run(origin, { concurrency: 1 })).paths).toEqual(['/', '/a'])
  })

  test("on a preview with a token and a members' area", async () => {
    const { origin } = await serveSite((url) =>
      url.includes('token=t') && !url.startsWith('/team') ? cached(links('/team?token=t')) : [401],
    )
    expect((await run(`${origin}/?token=t`)).paths).toEqual(['/'])
  })
})

test('skipInvalid passes over a few failing pages, but not over most', async () => {
  const failing = (pattern) =>
    serveSite((url) => (pattern.test(url) ? [500, { 'retry-after': '0' }] : shop(url)))
  const few = await run((await failing(/\/7$/)).origin, {}, { skipInvalid: true })
  expect(few.report).toMatchObject({
    ok: true,
    urls: 30,
    skipped: 1,
    problems: [{ severity: 'warning', loc: `${BASE}/p/7` }],
  })
  const most = await run((await failing(/\d\d$/)).origin, {}, { skipInvalid: true })
  expect([most.report.ok, most.codes]).toEqual([false, ['crawl-failed']])
})

test('a linked fragment, template or offline shell is no page, and its links are followed', async () => {
  const site = {
    '/': html('', links('/more', '/layout.html', '/offline/')),
    '/more': `<li>${links('/a')}</li>`,
    '/layout.html': html('<title>{% block title %}{% endblock %}</title>'),
    '/offline/': html('', 'You are offline.'),
    '/a': '<title>A hand-written page</title><p>Text',
  }
  const { paths, leftOut } = await run((await serveSite((url) => site[url])).origin)
  expect(paths).toEqual(['/', '/a'])
  expect(leftOut).toEqual({
    '/more': 'fragment',
    '/layout.html': 'template',
    '/offline/': 'offline shell',
  })
})

test('links that are not followed are named', async () => {
  const { origin } = await serveRoutes({
    '/': `${links('/?colour=red', '/a.zip', '/data', '/private', '/both')}<a rel="nofollow" href="/ad">x</a><a rel="nofollow" href="/both">x</a>`,
    '/data': [200, { 'content-type': 'text/csv' }],
    '/private': [401],
    '/both': '',
  })
  expect((await run(origin)).leftOut).toEqual({
    '/?colour=red': 'link with a query',
    '/a.zip': 'link to a media file',
    '/ad': 'nofollow link',
    '/data': 'not a page',
    '/private': 'access denied',
  })
})

describe('pagination', () => {
  test.each([
    (number) => links(`/?paged=${number}`),
    (number) => links(`/?query-7-page=${number}`),
    (number) => links(`/?sort=new&offset=${number}`),
    (number) => `<link rel="next" href="/?token=${number}">`,
  ])('is followed and not listed, and ends though its links go on (%#)', async (pager) => {
    const server = await serveSite((url) => {
      if (url.startsWith('/post/')) return url
      const number = Number(/\d+$/.exec(url)?.[0] ?? 1)
      return (
        pager(number + 1) +
        links('/?colour=red&page=1') +
        (number <= 4 ? links(`/post/${number}`) : '')
      )
    })
    const { paths, leftOut } = await run(server.origin)
    expect(paths).toEqual(['/', '/post/1', '/post/2', '/post/3', '/post/4'])
    expect([
      Object.values(leftOut).includes('pagination'),
      server.paths().join().includes('colour'),
    ]).toEqual([true, false])
  })
})

describe('an address that was seen to redirect', () => {
  const routes = {
    '/': links('/a', '/b'),
    '/a': html(canonical('/a/') + alternate('en', '/a/'), 'a'),
    '/a/': redirect('/a'),
    '/b': html(canonical('/old'), 'b'),
    '/old': redirect('/b'),
  }

  test('is not listed or linked because a canonical names it', async () => {
    const { paths, entries } = await run((await serveRoutes(routes)).origin, {
      discover: ['alternates'],
    })
    expect([paths, entries[1].alternates]).toEqual([['/', '/a', '/b'], { en: `${BASE}/a` }])
  })

  test('is not listed because of trailingSlash', async () => {
    const { origin } = await serveRoutes(routes)
    expect((await run(origin, {}, { baseUrl: origin, trailingSlash: 'add' })).codes).toEqual([
      'crawl-failed',
    ])
  })
})

test('a Link header gives the canonical and the alternates, and a missing one is dropped', async () => {
  const link =
    '</a.css>; rel=preload; title="a, <b>", </>; rel="alternate"; hreflang=en,</de>;hreflang="de";REL=alternate'
  const { origin } = await serveRoutes({
    '/': [200, { ...HTML, link }, links('/copy')],
    '/copy': [200, { ...HTML, link: '</>; rel="canonical"' }],
  })
  const { entries, codes } = await run(origin, { discover: ['alternates'] })
  expect([entries.map(({ alternates }) => alternates), codes]).toEqual([
    [{ en: `${BASE}/` }],
    ['broken-link', 'missing-page'],
  ])
})

test.each([
  ['User-agent: Googlebot\nDisallow: /a', ['/', '/b']],
  ['User-agent: *\nDisallow: /\nUser-agent: sitemapsmith\nDisallow: /b', ['/', '/a']],
  ['User-agent: Googlebot\nDisallow: /', []],
])('what a preview lists under %j', async (text, expected) => {
  const { origin } = await serveRoutes({
    '/robots.txt': text,
    '/': links('/a'),
    '/a': links('/b'),
    '/b': '',
  })
  expect((await run(origin)).paths).toEqual(expected)
})

test("a deploy's Last-Modified is left out with a note, and a page's own is kept", async () => {
  const { origin } = await serveSite((url) => {
    const time = url === '/p/3' ? Date.UTC(2020, 0) : Date.UTC(2026, 0, 1, 0, url.length)
    return [200, { ...HTML, 'last-modified': new Date(time).toUTCString() }, shop(url)]
  })
  const { entries, report } = await run(origin)
  expect(entries.flatMap(({ lastmod }) => lastmod ?? [])).toEqual(['2020-01-01T00:00:00Z'])
  expect(report.notes).toEqual([expect.stringContaining('30 pages share a Last-Modified')])
})

test("the start's query and the headers are sent, and never published, printed or stored", async () => {
  const query = '?bypass=t0ken-t0ken'
  const { origin } = await serveSite((url, { headers }) => {
    if (headers['x-key'] !== 's3cret' || !url.endsWith(query)) return [401]
    if (url.startsWith('/old')) return redirect(`/login?next=${encodeURIComponent(url)}`)
    return html(
      canonical(url),
      `${url}<img src="/i.jpg${query}">${links(`/a${query}`, `/old${query}`)}`,
    )
  })
  const cwd = folderWith()
  const crawlTo = (...words) =>
    cli(
      [
        'crawl',
        `${origin}/${query}`,
        '--header',
        'X-Key: s3cret',
        '--discover',
        'images',
        '--state',
        'state',
        ...words,
      ],
      { cwd },
    )
  const dry = await crawlTo(
    '--out',
    'public',
    '--dry-run',
    '--list-excluded',
    '--html',
    'report.html',
  )
  const stored = textOf(cwd, 'state') + textOf(cwd, 'report.html')
  const real = await crawlTo('--out', '-')
  expect(real.stdout).toContain(`<loc>${origin}/a</loc>`)
  expect(dry.stdout + dry.stderr + stored + real.stdout + real.stderr).not.toMatch(/t0ken|s3cret/)
})

describe('a checkpoint', () => {
  async function afterDryRun() {
    const server = await serveSite(shop)
    const folder = folderWith()
    const state = join(folder, 'state')
    const builder = richSite().addAll(crawl(server.origin, { state }))
    await builder.write(folder, { dryRun: true })
    server.requests.length = 0
    return { server, folder, state, builder }
  }

  test.each([
    ['write', ({ builder, folder }) => builder.write(folder)],
    ['toXml', ({ builder }) => builder.toXml()],
    ['files', ({ builder }) => collect(builder.files())],
    ['iterating', ({ server, state }) => collect(crawl(server.origin, { state, baseUrl: BASE }))],
  ])('survives a dry run and a failed publication, and is removed by %s', async (_, finish) => {
    const setting = await afterDryRun()
    await expect(setting.builder.write(join(setting.state, 'not-a-folder'))).rejects.toThrow()
    await finish(setting)
    expect([new Set(setting.server.paths()), existsSync(setting.state)]).toEqual([
      new Set(['/robots.txt']),
      false,
    ])
  })

  test('survives a dry run to stdout', async () => {
    const [{ origin }, cwd] = [await serveSite(shop), folderWith()]
    const { status } = await cli(`crawl ${origin} --state state --out - --dry-run`, { cwd })
    expect([status, existsSync(join(cwd, 'state'))]).toEqual([0, true])
  })

  test.each([
    (text) => text.replace('/p/7', '/p/x'),
    (text) => text.replace(/\n.*/, '\nnull'),
    (text) => text.replace(/\n.*/, ''),
    (text) => text.slice(0, 30),
  ])('is refused if it is damaged (%#)', async (damage) => {
    const { state, builder } = await afterDryRun()
    writeFileSync(state, damage(textOf(state)))
    expect((await outcomeOf(builder)).codes).toEqual(['bad-checkpoint'])
  })

  test.each([
    ['was last written over a day ago', (state) => utimesSync(state, 1e9, 1e9)],
    [
      'was begun over a day ago',
      (state) => {
        vi.setSystemTime(Date.now() + 25 * 3_600_000)
        onTestFinished(() => void vi.useRealTimers())
        utimesSync(state, new Date(), new Date())
      },
    ],
    ['is from 0.1.0', (state) => writeFileSync(state, 'sitemapsmith crawl 1 {}\n{"url":"x"}\n')],
  ])('is not resumed if it %s', async (_, age) => {
    const { server, state, builder } = await afterDryRun()
    age(state)
    const { report } = await outcomeOf(builder)
    expect([server.requests.length, report.notes]).toEqual([
      32,
      [expect.stringContaining('starts again')],
    ])
  })
})
