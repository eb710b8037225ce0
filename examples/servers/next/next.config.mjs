export default {
  rewrites: () => [
    { source: '/:file(sitemap.*\\.(?:xml|gz|css))', destination: '/api/sitemap/:file' },
  ],
}
