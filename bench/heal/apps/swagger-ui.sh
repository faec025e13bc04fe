install npm swagger-ui-dist@3.52.5 swagger-ui-dist@5.35.0
cp "$release"/swagger-ui{.css,-bundle.js} .
cat >index.html <<'HTML'
<!doctype html><meta charset="utf-8"><title>Library</title><link rel="stylesheet" href="swagger-ui.css">
<main></main><script src="swagger-ui-bundle.js"></script>
<script>
const operation = (tag, summary) => ({ tags: [tag], summary, parameters: [{ name: 'id', in: 'path', required: true, schema: { type: 'integer' } }], responses: { 200: { description: 'Done' } } });
SwaggerUIBundle({ dom_id: 'main', deepLinking: true, validatorUrl: null, spec: {
  openapi: '3.0.0', info: { title: 'Library', version: '1' }, components: { securitySchemes: { key: { type: 'apiKey', in: 'header', name: 'Key' } } },
  paths: { '/books/{id}': { get: operation('books', 'Find a book'), delete: operation('books', 'Remove a book') }, '/authors/{id}': { get: operation('authors', 'Find an author') } },
} });
</script>
HTML
serve_folder .
