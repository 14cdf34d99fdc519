openapi: 3.1.0
info: {title: Store, version: "1.0"}
paths:
  /v1/customers:
    get:
      summary: Everyone who has an account
      responses:
        "200":
          description: The customers
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Customer"}}
  /v1/orders:
    get:
      summary: Orders, newest first
      responses:
        "200":
          description: The orders
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Order"}}
components:
  schemas:
    Customer:
      type: object
      properties:
        id: {type: integer}
        email: {type: string, format: email, examples: [buyer@example.com]}
        nickname: {type: [string, "null"]}
        passwordHash: {type: string}
        address:
          type: object
          properties:
            city: {type: string}
            postalCode: {type: string}
    Order:
      type: object
      properties:
        id: {type: integer}
        customerId: {type: integer}
        placedAt: {type: string, format: date-time}
        status: {type: string, description: How far it has come, enum: [placed, paid, shipped]}
        lines:
          type: array
          description: What was ordered
          items:
            type: object
            properties:
              orderId: {type: integer}
              sku: {type: string}
              price: {type: string, format: money}
