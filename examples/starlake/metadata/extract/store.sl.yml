version: 1
extract:
  connectionRef: store_api
  openAPI:
    basePath: /v1
    formatTypeMapping: {money: decimal}
    domains:
      - name: sales
        routes:
          - paths: [/v1/customers.*]
            excludeFields: [passwordHash]
          # Orders without their lines, and the lines as a table of their own.
          - paths: [/v1/orders]
            excludeFields: [lines]
          - paths: [/v1/orders]
            explode: {"on": ARRAY, rename: {order_lines: lines}}
