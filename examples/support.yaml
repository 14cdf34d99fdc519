openapi: 3.1.0
info:
  title: Support
  version: 4.0.0
  description: The help desk's customers and their tickets.
servers: [{url: "https://support.example.com"}]
security: [{token: []}]
paths:
  /customers:
    get:
      tags: [People]
      summary: List those who have asked for help
      responses:
        "200":
          description: The customers.
          content:
            application/json:
              schema:
                type: array
                items:
                  properties:
                    id: {type: string}
                    name: {type: string}
                    email: {type: string, format: email}
                    phone: {type: string}
  /tickets:
    get:
      tags: [Tickets]
      summary: List tickets
      responses:
        "200":
          description: The tickets.
          content:
            application/json:
              schema:
                type: array
                items:
                  properties:
                    id: {type: integer}
                    subject: {type: string}
                    customerId: {type: string}
                    invoiceId: {type: string, description: The invoice that it is about.}
                    ipAddress: {type: string}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
