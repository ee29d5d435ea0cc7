import { escapeUTF8 } from 'entities';
import { describeHealth, titleOf } from '../tally.ts';
import { forTerminal } from '../terminal.ts';
import { type FileReport, pageTroubles } from './check-wrapper.ts';

interface TestCase {
  name: string;
  failure?: { type: string; message: string };
}

/** XML cannot hold control codes in any form, so they are spelled out. */
const escaped = (text: string): string => escapeUTF8(forTerminal(text).replace(/[\ufffe\uffff]/g, ''));

function casesOf(report: FileReport): TestCase[] {
  const message = pageTroubles(report).join('\n');
  return [
    { name: '(pages)', failure: message ? { type: 'failed', message } : undefined },
    ...report.slots.map((health) => ({
      name: titleOf(health),
      failure: health.status === 'ok' ? undefined : { type: health.status, message: describeHealth(health) },
    })),
  ];
}

const countsOf = (cases: TestCase[]): string =>
  `tests="${cases.length}" failures="${cases.filter(({ failure }) => failure).length}"`;

function suiteOf(report: FileReport): string[] {
  const [file, cases] = [escaped(report.file), casesOf(report)];
  const lines = cases.map(({ name, failure }) => {
    const start = `    <testcase classname="${file}" name="${escaped(name)}" file="${file}"`;
    const message = failure && escaped(failure.message);
    return failure
      ? `${start}><failure type="${failure.type}" message="${message}">${message}</failure></testcase>`
      : `${start}/>`;
  });
  return [`  <testsuite name="${file}" ${countsOf(cases)}>`, ...lines, '  </testsuite>'];
}

/** A suite for each wrapper, with a test for its pages and one for each slot. */
export function junitOf(reports: FileReport[]): string {
  const start = `<testsuites name="limpet check" ${countsOf(reports.flatMap(casesOf))}>`;
  return ['<?xml version="1.0" encoding="UTF-8"?>', start, ...reports.flatMap(suiteOf), '</testsuites>', ''].join('\n');
}
