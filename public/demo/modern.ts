import type { Design, Product } from './catalogue.ts';

const frame = (main: string): string => `
<div id="app">
  <div class="ribbon">New look, same gear. Free delivery over $75.00</div>
  <div class="topbar">
    <a class="wordmark" href="/products">tidepool</a>
    <div role="navigation"><a href="/products">Shop</a> <a href="/">Featured</a></div>
  </div>
  <div class="view" role="main">${main}</div>
  <div class="legal" role="contentinfo">This shop is a demo, and sells nothing.</div>
</div>`;

const tile = ({ name, path, picture, price, rating, stock }: Product): string => `
<article class="tile">
  <figure><img src="${picture}" alt=""></figure>
  <div class="tile-body">
    <div class="availability">${stock}</div>
    <h3 class="tile-name"><a href="${path}">${name}</a></h3>
    <div class="tile-foot">${rating ? `<em class="stars">${rating}</em>` : ''}<strong class="amount">${price}</strong></div>
  </div>
</article>`;

export const modern: Design = {
  name: 'modern',
  product: (product, related) =>
    frame(`
<section class="hero">
  <div class="hero-copy">
    <div class="availability">${product.stock}</div>
    <h1 class="headline">${product.name}</h1>
    <div class="lede">${product.blurb}</div>
    <div class="buybox">
      <div><small>Price</small><strong class="amount">${product.price}</strong></div>
      <button type="button">Add to bag</button>
    </div>
    <table class="facts">
      <tr><th>Item code</th><td>${product.code}</td></tr>
      <tr><th>Weight</th><td>${product.weight}</td></tr>
      <tr><th>Material</th><td>${product.material}</td></tr>
      ${product.rating ? `<tr><th>Rating</th><td>${product.rating}</td></tr>` : ''}
    </table>
  </div>
  <figure><img src="${product.picture}" alt="${product.name}"></figure>
</section>
<aside class="more">
  ${related.map(({ name, path, price }) => `<a href="${path}"><span>${name}</span> <span>${price}</span></a>`).join('')}
</aside>`),
  list: ({ products, page, pages }) =>
    frame(`
<h1 class="headline">Gear for the coast</h1>
<section class="shelf">${products.map(tile).join('')}</section>
<div class="steps">
  ${page > 1 ? `<a href="/products?page=${page - 1}">Previous page</a>` : ''}
  <span>${page} / ${pages}</span>
  ${page < pages ? `<a rel="next" href="/products?page=${page + 1}">Next page</a>` : ''}
</div>`),
};
