export const dynamicParams = false

export const generateStaticParams = () => [{ lang: 'en' }, { lang: 'de' }]

export default async function Page({ params }) {
  return <main>{(await params).lang}</main>
}
