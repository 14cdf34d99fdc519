version: 1
table:
  name: "customers"
  pattern: "customers-.*.json"
  comment: "Everyone who has an account"
  attributes:
  - name: "id"
    type: "long"
  - name: "email"
    type: "string"
    sample: "buyer@example.com"
    privacy: "SHA256"  # Added by the project, and kept by every run
  - name: "nickname"
    type: "string"
    required: false
  - name: "address"
    type: "struct"
    attributes:
    - name: "city"
      type: "string"
    - name: "postal_Code"
      type: "string"
