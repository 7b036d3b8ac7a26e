swagger: "2.0"
info: {title: Lending library, version: "3"}
host: library.example
basePath: /v3
securityDefinitions:
  card: {type: apiKey, in: header, name: X-Card}
paths:
  /books:
    get:
      operationId: findBooks
      summary: Find books
      parameters:
        - {name: shelves, in: query, type: array, collectionFormat: csv, items: {type: string}}
        - {name: language, in: query, type: string, required: true, enum: [en, no, fr]}
      responses:
        200: {description: Books, schema: {type: array, items: {$ref: "#/definitions/Book"}}}
  /books/{bookId}/loans:
    parameters:
      - {name: bookId, in: path, required: true, type: integer}
    post:
      summary: Borrow a book
      parameters:
        - {name: X-Card, in: header, required: true, type: string}
        - {name: until, in: formData, type: string, format: date}
      responses:
        201: {description: Lent}
definitions:
  Book:
    properties:
      id: {type: integer}
      sequel: {$ref: "#/definitions/Book"}
