OrderPage:
  type: object
  required: [data]
  properties:
    data:
      type: array
      items:
        $ref: "#/Order"
    nextCursor:
      description: Null on the last page.
      type: [string, "null"]
Order:
  description: A purchase.
  allOf:
    - $ref: common.yaml#/Record
    - type: object
      required: [customerId, total]
      properties:
        customerId:
          type: integer
        lines:
          type: array
          items:
            $ref: "#/OrderLine"
        status:
          type: string
          enum: [placed, paid, shipped]
        shipTo:
          $ref: common.yaml#/Address
        total:
          description: With tax and shipping.
          $ref: common.yaml#/Money
OrderLine:
  type: object
  required: [productId, quantity]
  properties:
    productId:
      type: integer
    quantity:
      type: integer
