import { notFound } from 'next/navigation'

export const generateStaticParams = () => ['hello', 'café', 'withdrawn'].map((slug) => ({ slug }))

export default async function Page({ params }) {
  const { slug } = await params
  if (slug === 'withdrawn') notFound()
  return <main>{slug}</main>
}
