import type { Design, Product } from './catalogue.ts';

const frame = (main: string): string => `
<header class="masthead">
  <a class="brand" href="/products">Tidepool Supply</a>
  <nav><a href="/products">All gear</a> <a href="/">Lantern of the month</a></nav>
</header>
<main>${main}</main>
<footer>Free delivery over $75.00. This shop is a demo, and sells nothing.</footer>`;

const card = ({ name, path, picture, price, rating, stock }: Product): string => `
<li class="product-card">
  <img src="${picture}" alt="">
  <h2><a href="${path}">${name}</a></h2>
  <span class="price">${price}</span>
  ${rating ? `<span class="rating">${rating}</span>` : ''}
  <p class="stock">${stock}</p>
</li>`;

export const classic: Design = {
  name: 'classic',
  product: (product, related) =>
    frame(`
<article class="product">
  <img class="photo" src="${product.picture}" alt="${product.name}">
  <div class="summary">
    <h1 class="product-title">${product.name}</h1>
    ${product.rating ? `<p class="rating">${product.rating}</p>` : ''}
    <p class="offer"><span class="price">${product.price}</span> <span class="stock">${product.stock}</span></p>
    <p class="description">${product.blurb}</p>
    <dl class="specs">
      <dt>Material</dt><dd>${product.material}</dd>
      <dt>Weight</dt><dd>${product.weight}</dd>
      <dt>Item code</dt><dd>${product.code}</dd>
    </dl>
    <button type="button" class="buy">Add to basket</button>
  </div>
</article>
<aside class="related">
  <h2>Goes well with</h2>
  ${related.map(({ name, path, price }) => `<p><a href="${path}">${name}</a> <small>${price}</small></p>`).join('')}
</aside>`),
  list: ({ products, page, pages }) =>
    frame(`
<h1 class="category">Gear for the coast</h1>
<ul class="products">${products.map(card).join('')}</ul>
<nav class="pager" aria-label="Pages">
  ${page > 1 ? `<a class="previous" href="/products?page=${page - 1}">Previous</a>` : ''}
  <span>Page ${page} of ${pages}</span>
  ${page < pages ? `<a class="next" href="/products?page=${page + 1}">Next</a>` : ''}
</nav>`),
};
