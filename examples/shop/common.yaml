Record:
  description: What the shop keeps about everything that it stores.
  type: object
  required: [id]
  properties:
    id:
      type: integer
      readOnly: true
    createdAt:
      type: string
      format: date-time
      readOnly: true
Address:
  description: A postal address.
  type: object
  required: [street, city, postalCode]
  properties:
    street:
      type: string
    city:
      type: string
    postalCode:
      type: string
Money:
  type: object
  required: [amount, currency]
  properties:
    amount:
      type: number
    currency:
      type: string
      enum: [EUR, GBP, USD]
