// The routes of the HTTP API and their fields, read from its OpenAPI document.
//
// What a route accepts may widen, and must not narrow. What it answers may gain fields, and must
// keep those that it has, of the same kinds.
import { only } from '../facts.js';

const LIMITS = ['minimum', 'maximum', 'minLength', 'maxLength', 'minItems', 'maxItems', 'pattern'];

/** Lists the facts of an OpenAPI document. */
export function routeFacts(document) {
  const facts = [];

  /** Returns the forms that a value may have, with references followed and `allOf` merged. */
  function alternatives(schema) {
    if (schema.$ref) return alternatives(document.components.schemas[schema.$ref.split('/').pop()]);
    const choices = schema.oneOf ?? schema.anyOf;
    if (choices) return choices.flatMap(alternatives);
    if (schema.allOf) return schema.allOf.map(alternatives).reduce(mergeAll);
    return [schema.type ?? 'anything'].flat().map((type) => ({ ...schema, type }));
  }

  function describe(path, schema, direction) {
    const forms = alternatives(schema);
    if (direction === 'answer') facts.push(only(`${path} is`, forms.map(kindOf)));
    for (const form of forms) {
      if (direction === 'request') describeAccepted(path, form);
      for (const value of form.enum ?? []) facts.push(`${path} may be ${JSON.stringify(value)}`);
      if (form.type === 'array') describe(`${path}[]`, form.items ?? {}, direction);
      if (form.type === 'object') describeObject(path + tagOf(form), form, direction);
    }
  }

  function describeAccepted(path, form) {
    const limits = LIMITS.filter((name) => name in form).map((name) => `${name} ${form[name]}`);
    if (form.enum) limits.push('a list of values');
    facts.push(only(`${path} accepts ${kindOf(form)}, limited by`, limits));
  }

  function describeObject(path, form, direction) {
    const required = form.required ?? [];
    if (direction === 'request') facts.push(only(`${path} requires`, required));
    else facts.push(...required.map((name) => `${path}.${name} is always there`));
    for (const [name, field] of Object.entries(form.properties ?? {})) {
      describe(`${path}.${name}`, field, direction);
    }
    if (typeof form.additionalProperties === 'object') {
      describe(`${path}.*`, form.additionalProperties, direction);
    }
  }

  function describeContent(path, content, direction) {
    for (const [mediaType, { schema = {} }] of Object.entries(content ?? {})) {
      facts.push(`${path} is sent as ${mediaType}`);
      describe(path, schema, direction);
    }
  }

  for (const [template, operations] of Object.entries(document.paths)) {
    for (const [method, operation] of Object.entries(operations)) {
      // A client never sees the name of a part of the path.
      const route = `${method.toUpperCase()} ${template.replace(/\{\w+\}/g, '{}')}`;
      const parameters = (operation.parameters ?? []).filter((it) => it.in !== 'path');
      facts.push(only(`${route} requires`, requirements(operation, parameters)));
      for (const parameter of parameters) {
        describe(`${route} ${parameter.in}.${parameter.name}`, parameter.schema, 'request');
      }
      describeContent(`${route} body`, operation.requestBody?.content, 'request');
      for (const [status, response] of Object.entries(operation.responses)) {
        facts.push(`${route} answers ${status}`);
        describeContent(`${route} ${status}`, response.content, 'answer');
      }
    }
  }
  return facts;
}

function requirements(operation, parameters) {
  const required = parameters.filter((it) => it.required).map((it) => `${it.in}.${it.name}`);
  if (operation.requestBody?.required) required.push('a body');
  const schemes = operation.security ?? [{}];
  if (schemes.every((scheme) => Object.keys(scheme).length > 0)) required.push('signing in');
  return required;
}

function kindOf({ type, format }) {
  return format === undefined || type === 'null' ? type : `${type} (${format})`;
}

/** Tells one object of a tagged union from the others, by the field that has a single value. */
function tagOf({ properties = {} }) {
  const tag = Object.entries(properties).find(([, field]) => field.enum?.length === 1);
  return tag === undefined ? '' : `{${tag[0]}=${tag[1].enum[0]}}`;
}

function mergeAll(firstForms, secondForms) {
  return firstForms.flatMap((first) =>
    secondForms.map((second) => ({
      ...first,
      ...second,
      properties: { ...first.properties, ...second.properties },
      required: [...(first.required ?? []), ...(second.required ?? [])],
    })),
  );
}
