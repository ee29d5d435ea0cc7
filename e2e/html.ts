export const html = (body: string, head = ''): string =>
  `<!doctype html><html lang="en"><title>Fixture</title><style>body { font: 16px sans-serif; max-width: 800px }</style>${head}<body>${body}</html>`;
