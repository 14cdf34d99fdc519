version: 1
application:
  connections:
    store_api:
      type: fs
      options:
        path: "{{STORE_DOCUMENT}}"
