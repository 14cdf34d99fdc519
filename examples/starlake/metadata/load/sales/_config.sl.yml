version: 1
load:
  name: "sales"
  metadata:
    format: "JSON"
    encoding: "UTF-8"
