Product:
  description: Something that the shop sells.
  type: object
  required: [name, price]
  properties:
    id:
      type: integer
    name:
      type: string
    price:
      $ref: common.yaml#/Money
NewProduct:
  type: object
  required: [name, price]
  properties:
    name:
      type: string
    price:
      $ref: common.yaml#/Money
    initialStock:
      description: How many are in the warehouse.
      type: integer
