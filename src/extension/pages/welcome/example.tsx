import { type ComponentChildren, type FunctionComponent, render } from 'preact';
import type { Page } from '../../../page/page.ts';
import { fromDocument } from '../../../sources/live.ts';

export const VALUES = { name: 'Rockpool Enamel Mug', price: '$12.50', weight: '160 g' };
export type SlotName = keyof typeof VALUES;

/** `Value` draws what the user can label. */
type Design = FunctionComponent<{ Value(props: { slot: SlotName }): ComponentChildren }>;

export const Before: Design = ({ Value }) => (
  <div class="product">
    <p class="product-name">
      <Value slot="name" />
    </p>
    <p class="price">
      <Value slot="price" />
    </p>
    <p class="blurb">Holds a generous cup, and shrugs off a fall on the rocks.</p>
    <dl class="specs">
      <dt>Weight</dt>
      <dd>
        <Value slot="weight" />
      </dd>
      <dt>Holds</dt>
      <dd>350 ml</dd>
    </dl>
    <p class="delivery">Free delivery over $75.00</p>
  </div>
);

export const After: Design = ({ Value }) => (
  <div class="hero">
    <div class="ribbon">Free delivery over $75.00</div>
    <div class="hero-name">
      <Value slot="name" />
    </div>
    <div class="lede">Holds a generous cup, and shrugs off a fall on the rocks.</div>
    <table class="facts">
      <tbody>
        <tr>
          <th scope="row">Holds</th>
          <td>350 ml</td>
        </tr>
        <tr>
          <th scope="row">Weight</th>
          <td>
            <Value slot="weight" />
          </td>
        </tr>
      </tbody>
    </table>
    <div class="buybox">
      <small>Price</small>{' '}
      <strong class="amount">
        <Value slot="price" />
      </strong>
    </div>
  </div>
);

/** A design as a page of its own, for the real engine to read. */
export function pageOf(Design: Design): Page {
  const shown = document.implementation.createHTMLDocument(VALUES.name);
  render(<Design Value={({ slot }) => VALUES[slot]} />, shown.body);
  return fromDocument(shown);
}
