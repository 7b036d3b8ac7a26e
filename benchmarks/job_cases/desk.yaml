openapi: 3.0.3
info: {title: Desk, version: "1"}
servers: [{url: "https://desk.example"}]
components:
  parameters:
    page: {name: page, in: query, schema: {type: integer, minimum: 1}}
  schemas:
    Customer: {type: object, properties: {id: {type: string}, name: {type: string}, country: {type: string, description: ISO 3166 code}, plan: {enum: [free, pro]}}}
    Charge: {type: object, properties: {id: {type: string}, customer_id: {type: string}, amount: {type: number}, status: {enum: [succeeded, failed, pending, disputed]}, created: {type: string, format: date}}}
    Issue: {type: object, properties: {id: {type: integer}, title: {type: string}, state: {enum: [open, closed]}, labels: {type: array, items: {type: string}}, assignee: {type: string}, updated_at: {type: string, format: date-time}}}
    Invoice: {type: object, properties: {id: {type: string}, customer_id: {type: string}, total: {type: number}, status: {enum: [draft, open, paid, overdue]}}}
paths:
  /customers:
    get:
      operationId: list_customers
      summary: List customers
      parameters: [{$ref: "#/components/parameters/page"}, {name: name, in: query, schema: {type: string}}]
      responses: {"200": {description: A page, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Customer"}}}}}}
  /charges:
    get:
      operationId: list_charges
      summary: List charges
      parameters: [{$ref: "#/components/parameters/page"}, {name: customer_id, in: query, schema: {type: string}}]
      responses: {"200": {description: A page, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Charge"}}}}}}
  /issues:
    get:
      operationId: list_issues
      summary: List issues
      parameters: [{$ref: "#/components/parameters/page"}]
      responses: {"200": {description: A page, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Issue"}}}}}}
  /invoices:
    get:
      operationId: list_invoices
      summary: List invoices
      parameters: [{$ref: "#/components/parameters/page"}, {name: customer_id, in: query, schema: {type: string}}]
      responses: {"200": {description: A page, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Invoice"}}}}}}
  /customers/{customer_id}:
    delete:
      operationId: delete_customer
      summary: Delete a customer
      parameters: [{name: customer_id, in: path, required: true, schema: {type: string}}]
      responses: {"200": {description: Done}}
  /customers/{customer_id}/emails:
    post:
      operationId: email_customer
      summary: Send a customer an e-mail
      parameters: [{name: customer_id, in: path, required: true, schema: {type: string}}, {name: text, in: query, required: true, schema: {type: string}}]
      responses: {"200": {description: Done}}
  /charges/{charge_id}/refund:
    post:
      operationId: refund_charge
      summary: Refund a charge
      parameters: [{name: charge_id, in: path, required: true, schema: {type: string}}]
      responses: {"200": {description: Done}}
  /charges/{charge_id}/retry:
    post:
      operationId: retry_charge
      summary: Retry a charge
      parameters: [{name: charge_id, in: path, required: true, schema: {type: string}}]
      responses: {"200": {description: Done}}
  /issues/{issue_id}/close:
    post:
      operationId: close_issue
      summary: Close an issue
      parameters: [{name: issue_id, in: path, required: true, schema: {type: integer}}]
      responses: {"200": {description: Done}}
  /issues/{issue_id}/assign:
    post:
      operationId: assign_issue
      summary: Assign an issue to a person
      parameters: [{name: issue_id, in: path, required: true, schema: {type: integer}}, {name: assignee, in: query, required: true, schema: {type: string}}]
      responses: {"200": {description: Done}}
  /issues/{issue_id}/comments:
    post:
      operationId: comment_on_issue
      summary: Add a comment to an issue
      parameters: [{name: issue_id, in: path, required: true, schema: {type: integer}}, {name: body, in: query, required: true, schema: {type: string}}]
      responses: {"200": {description: Done}}
  /invoices/{invoice_id}/remind:
    post:
      operationId: send_invoice_reminder
      summary: Send a reminder for an invoice
      parameters: [{name: invoice_id, in: path, required: true, schema: {type: string}}]
      responses: {"200": {description: Done}}
  /invoices/{invoice_id}:
    delete:
      operationId: delete_invoice
      summary: Delete an invoice
      parameters: [{name: invoice_id, in: path, required: true, schema: {type: string}}]
      responses: {"200": {description: Done}}
  /messages:
    post:
      operationId: post_message
      summary: Post a message to the team's chat
      parameters: [{name: text, in: query, required: true, schema: {type: string}}]
      responses: {"200": {description: Done}}
