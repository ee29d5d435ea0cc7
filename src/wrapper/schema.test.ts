import { toJsonSchema } from '@valibot/to-json-schema';
import { expect, test } from 'vitest';
import { LocatorSchema, RuleSchema, SlotSchema, WrapperSchema } from './index.ts';

test('the published JSON Schema is current (`npm run schema` writes it again)', async () => {
  const definitions = { slot: SlotSchema, locator: LocatorSchema, rule: RuleSchema };
  const schema = { title: 'Limpet wrapper', ...toJsonSchema(WrapperSchema, { definitions }) };
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot('../../wrapper.schema.json');
});
