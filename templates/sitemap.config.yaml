# yaml-language-server: $schema=./node_modules/sitemapsmith/dist/schema.json
baseUrl: https://example.com
out: public

urls:
  - /
  - /about

# sources:
#   - file: pages.csv
#   - directory: dist
