openapi: 3.1.0
info:
  title: Shop
  version: 2.4.0
  description: The customers, orders and products of a small web shop.
paths:
  /customers/{customerId}:
    parameters:
      - $ref: "#/components/parameters/CustomerId"
    get:
      tags: [Sales]
      summary: Get a customer
      responses:
        "200":
          description: The customer.
          content:
            application/json:
              schema:
                $ref: shop/customers.yaml#/Customer
  /customers/{customerId}/orders:
    parameters:
      - $ref: "#/components/parameters/CustomerId"
    get:
      tags: [Sales]
      summary: List a customer's orders, newest first
      parameters:
        - name: cursor
          in: query
          description: The `nextCursor` of the page before.
          schema:
            type: string
      responses:
        "200":
          description: One page of orders.
          content:
            application/json:
              schema:
                $ref: shop/orders.yaml#/OrderPage
  /orders/{orderId}:
    parameters:
      - name: orderId
        in: path
        required: true
        schema:
          type: integer
    get:
      tags: [Sales]
      summary: Get an order
      responses:
        "200":
          description: The order.
          content:
            application/json:
              schema:
                $ref: shop/orders.yaml#/Order
  /v2/products:
    get:
      tags: [Inventory]
      summary: List all products
      responses:
        "200":
          description: The products.
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: shop/products.yaml#/Product
    post:
      tags: [Inventory]
      summary: Add a product
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: shop/products.yaml#/NewProduct
      responses:
        "204":
          description: The product was added.
components:
  parameters:
    CustomerId:
      name: customerId
      in: path
      required: true
      schema:
        type: integer
