import { expect, test } from 'vitest';
import { Credentials } from './credentials.ts';

function headersAt(address, named, ...headers) {
  const credentials = new Credentials(headers);
  credentials.bindTo([named]);
  // As a sitemap's addresses are opened.
  credentials.bindTo([address]);
  return credentials.headersFor(address);
}

test.each([
  ['https://shop.example/b', true],
  ['https://www.shop.example/', true],
  ['http://shop.example/b', false],
  ['https://shop.example:8443/', false],
  ['https://cdn.shop.example/', false],
  ['https://shop.example.test/', false],
])('a header for https://shop.example goes to %s: %s', (address, isSent) => {
  for (const header of ['X-Key: 1=2', 'shop.example=X-Key: 1=2'])
    expect(headersAt(address, 'https://shop.example/a', header)).toEqual(isSent ? { 'x-key': '1=2' } : {});
  expect(headersAt(address, 'https://shop.example/a', '*=Accept-Language: de')).toEqual({ 'accept-language': 'de' });
});

test('the login in an address becomes a header for its origin', () => {
  const named = 'https://j%C3%B8:p%40ss@shop.example/a';
  expect(headersAt('https://shop.example/b', named)).toEqual({
    authorization: `Basic ${Buffer.from('jø:p@ss').toString('base64')}`,
  });
  expect(headersAt('http://shop.example/b', named)).toEqual({});
});
