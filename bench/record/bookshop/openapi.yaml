openapi: 3.0.3
info: { title: Bookshop API, version: "1" }
servers: [{ url: /api }]
security: [{ key: [] }]
paths:
  /books.json:
    get:
      tags: [books]
      summary: List all books
      responses:
        "200": { description: Every book }
  /{id}.json:
    get:
      tags: [books]
      summary: Find a book
      parameters:
        - { name: id, in: path, required: true, schema: { type: integer } }
      responses:
        "200": { description: That book }
        "404": { description: No such book }
components:
  securitySchemes:
    key: { type: apiKey, in: header, name: X-Key }
