import sitemap from 'sitemapsmith/vite'
import { defineConfig } from 'vite'

export default defineConfig({
  base: '/app/',
  build: { rolldownOptions: { input: ['index.html', 'imprint.html'] } },
  plugins: [
    sitemap({
      baseUrl: 'https://example.com',
      routes: './src/routes.jsx',
      params: { '/products/:id': [{ id: 'bench' }] },
    }),
  ],
})
