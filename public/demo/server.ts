import { readFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type Design, PRODUCTS, type Product } from './catalogue.ts';
import { classic } from './classic.ts';
import { modern } from './modern.ts';
import { pictureOf } from './pictures.ts';

const PER_PAGE = 6;

export interface Server {
  /** With no slash at its end. */
  url: string;
  close(): Promise<void>;
}

/** Serves on loopback only; on any free port unless one is named. */
export async function listen(listener: RequestListener, port = 0): Promise<Server> {
  const server = createServer(listener);
  await new Promise<void>((resolve, reject) => server.once('error', reject).listen(port, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}

const documentOf = (design: Design, title: string, body: string): string => `<!doctype html>
<html lang="en-US">
<head>
<meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>${title} | Tidepool Supply</title>
<link rel="icon" href="${PRODUCTS[0]?.picture}"><link rel="stylesheet" href="/base.css"><link rel="stylesheet" href="/${design.name}.css">
</head>
<body>${body}
<form class="demo-switch" method="post"><button role="switch" aria-checked="${design === modern}">Redesign</button></form>
</body>
</html>`;

function pageAt({ pathname, searchParams }: URL, design: Design): string | undefined {
  const at = PRODUCTS.findIndex(({ path }) => path === pathname);
  const product = PRODUCTS[at];
  if (product) {
    const related = [1, 2, 3].map((step) => PRODUCTS[(at + step) % PRODUCTS.length] as Product);
    return documentOf(design, product.name, design.product(product, related));
  }
  const page = Number(searchParams.get('page') ?? 1);
  const products = PRODUCTS.slice((page - 1) * PER_PAGE, page * PER_PAGE);
  if (pathname !== '/products' || !products.length) return undefined;
  return documentOf(design, 'All gear', design.list({ products, page, pages: Math.ceil(PRODUCTS.length / PER_PAGE) }));
}

export interface Shop extends Server {
  /** The same addresses then serve other markup, to every visitor, as after a real redesign. */
  redesign(on?: boolean): void;
}

/** `/products` is the paged list, `/products/NAME` a product, and `/` leads to the first product. */
export async function startShop(port?: number): Promise<Shop> {
  let design = classic;
  const server = await listen((request, response) => {
    const url = new URL(request.url ?? '/', 'http://shop');
    const send = (type: string, body: string, status = 200) =>
      response.writeHead(status, { 'content-type': `${type}; charset=utf-8`, 'cache-control': 'no-store' }).end(body);
    const redirect = (location = '/') => response.writeHead(303, { location }).end();

    if (request.method === 'POST') {
      design = design === classic ? modern : classic;
      return redirect(url.pathname + url.search);
    }
    if (url.pathname === '/') return redirect(PRODUCTS[0]?.path);
    if (/^\/(base|classic|modern)\.css$/.test(url.pathname)) {
      return send('text/css', readFileSync(new URL(`.${url.pathname}`, import.meta.url), 'utf8'));
    }
    const pictured = PRODUCTS.find(({ picture }) => picture === url.pathname);
    if (pictured) return send('image/svg+xml', pictureOf(pictured));
    const page = pageAt(url, design);
    const notFound = '<main><h1>Page not found</h1><p>Try <a href="/products">all our gear</a>.</p></main>';
    return send('text/html', page ?? documentOf(design, 'Page not found', notFound), page ? 200 : 404);
  }, port);
  return {
    ...server,
    redesign(on = true) {
      design = on ? modern : classic;
    },
  };
}
