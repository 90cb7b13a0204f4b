// Prints the JSON Schema of .ship-gate.yaml, from the schema that the built package uses.
import { toJsonSchema } from '@valibot/to-json-schema';
import { ConfigSchema } from 'ship-gate/gate';

// Checks across keys have no JSON Schema form, and are left to ship-gate.
const schema = toJsonSchema(ConfigSchema, {
  typeMode: 'input',
  ignoreActions: ['check', 'trim', 'to_lower_case'],
});
// One value can stand for a list of one, and for this key it mostly does.
const { description, ...list } = schema.properties.review.properties.reviewer;
schema.properties.review.properties.reviewer = { anyOf: [list.items, list], description };
console.log(JSON.stringify({ title: '.ship-gate.yaml', ...schema }, null, 2));
