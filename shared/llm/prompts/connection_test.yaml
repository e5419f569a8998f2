# The model is not told this schema, so its reply fits only where the server enforces it.
system: This is a test of the connection. Reply briefly.
schema:
  type: object
  properties:
    status: { type: string, enum: [ready] }
  required: [status]
  additionalProperties: false
max_tokens: 100
temperature: 0
