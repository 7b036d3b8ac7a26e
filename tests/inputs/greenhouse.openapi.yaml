openapi: 3.1.0
info: {title: Greenhouse, version: "1"}
paths:
  /beds/{bed}/watering:
    put:
      operationId: water bed
      parameters:
        - {name: bed, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - $ref: "#/components/schemas/Dose"
                - properties: {note: {type: [string, "null"]}}
webhooks:
  frost: {post: {}}
components:
  schemas:
    Dose:
      type: object
      required: [litres]
      properties:
        litres: {type: number, exclusiveMinimum: 0}
