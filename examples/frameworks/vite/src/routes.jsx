import { Navigate, Outlet } from 'react-router'

export const routes = [
  {
    path: '/',
    element: <Outlet />,
    children: [
      { index: true, element: <main>Home</main> },
      { path: 'about', lazy: () => import('./about.jsx') },
      { path: 'team', element: <Navigate to="/about" /> },
      {
        path: 'products',
        children: [
          { index: true, element: <main>Products</main> },
          { path: ':id', element: <main>A product</main> },
        ],
      },
      { path: '*', element: <main>Not found</main> },
    ],
  },
]
