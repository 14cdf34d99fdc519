openapi: 3.1.0
info:
  title: Billing
  version: 1.3.0
  description: Invoices for the shop's orders, and how they were paid.
servers: [{url: "https://billing.example.com"}]
security: [{token: []}]
paths:
  /invoices:
    get:
      tags: [Invoices]
      summary: List invoices
      parameters:
        - {name: email, in: query, schema: {type: string}}
      responses:
        "200":
          description: The invoices.
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Invoice"}}
  /payments:
    get:
      tags: [Payments]
      summary: List payments
      responses:
        "200":
          description: The payments.
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Payment"}}
  /mandates:
    post:
      tags: [Payments]
      summary: Allow direct debits
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema:
              properties:
                iban: {type: string}
                holderName: {type: string}
      responses:
        "204": {description: The mandate is stored.}
webhooks:
  invoicePaid:
    post:
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Invoice"}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  schemas:
    Invoice:
      properties:
        id: {type: string}
        orderId: {type: integer, description: The shop's order.}
        customerId: {type: integer}
        total: {type: number}
        email: {type: string, format: email, description: Where it was sent.}
        billingAddress:
          properties:
            street: {type: string}
            postalCode: {type: string}
            city: {type: string}
    Payment:
      properties:
        id: {type: string}
        invoice:
          description: Its id, or with `expand=invoice` the whole invoice.
          anyOf: [{type: string}, {$ref: "#/components/schemas/Invoice"}]
        amount: {type: number}
        cardLast4: {type: string}
