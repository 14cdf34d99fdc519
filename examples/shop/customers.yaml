Customer:
  description: Someone with an account in the shop.
  allOf:
    - $ref: common.yaml#/Record
    - type: object
      required: [email]
      properties:
        email:
          description: Where receipts go.
          type: string
          format: email
        birthDate:
          description: Asked for only before a sale with an age limit.
          type: [string, "null"]
          format: date
        address:
          $ref: common.yaml#/Address
