import { routeFacts } from '../surfaces/routes.js';
import { testSurface } from './support.js';

const source = `{
  "components": { "schemas": {
    "Request": { "type": "object", "required": ["level"], "properties": {
      "level": { "type": "integer" }, "name": { "type": "string" } } },
    "Seat": { "allOf": [
      { "type": "object", "required": ["ticket"], "properties": { "ticket": { "type": "string" } } },
      { "type": "object", "properties": { "phase": { "type": "string", "enum": ["open", "full"] } } }
    ] }
  } },
  "paths": { "/api/rooms/{id}": { "post": {
    "security": [{}, { "bearer": [] }],
    "parameters": [{ "in": "query", "name": "limit", "required": false, "schema": {} }],
    "requestBody": { "content": { "application/json": { "schema": { "$ref": "#/Request" } } } },
    "responses": { "201": { "content": { "application/json": { "schema": { "$ref": "#/Seat" } } } } }
  } } }
}`;

testSurface({
  source,
  listFacts: (text) => routeFacts(JSON.parse(text)),
  additions: [
    ['a renamed part of the path', '{id}', '{room}'],
    [
      'an optional field',
      '"name": { "type": "string" }',
      '"name": { "type": "string" }, "team": {}',
    ],
    ['a field that need not be sent', '["level"]', '[]'],
    [
      'a field in the answer',
      '["ticket"], "properties": {',
      '["ticket", "code"], "properties": { "code": {},',
    ],
  ],
  breaks: [
    ['a moved route', '/api/rooms', '/api/matches', 'POST /api/rooms/{}'],
    ['another status', '"201"', '"200"', 'answers 201'],
    ['a renamed field of the answer', 'ticket', 'pass', '201.ticket'],
    ['a field that may be missing', '["ticket"]', '[]', '201.ticket is always there'],
    [
      'a field that may be null',
      '"ticket": { "type": "string"',
      '"ticket": { "type": ["string", "null"]',
      'has gained null',
    ],
    ['a lost value', ', "full"', '', 'may be "full"'],
    ['a new required field', '["level"]', '["level", "name"]', 'has gained name'],
    ['a new limit', '"integer"', '"integer", "maximum": 3', 'has gained maximum 3'],
    ['a renamed parameter', '"limit"', '"count"', 'query.limit'],
    ['a required parameter', '"required": false', '"required": true', 'has gained query.limit'],
    ['a need to sign in', '[{}, ', '[', 'has gained signing in'],
  ],
});
