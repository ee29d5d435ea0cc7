import contentScript from '../content/main.ts?iife';

console.log(contentScript);
