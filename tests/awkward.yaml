# Names and texts that break SQL unless they are quoted.
openapi: 3.1.0
info: {title: Awkward, version: "1"}
paths:
  /select/"table"/`x`;--/名前:
    get:
      operationId: "it's `a` table"
      summary: "It's \"quoted\"; \\ ends\\"
      parameters:
        - {name: order, in: query, description: "two\nlines;\n-- \\u0041 \e[31m", schema: {type: integer}}
      responses:
        "200":
          content:
            application/json:
              schema:
                properties:
                  from: {type: string, description: "'); DROP TABLE x; --"}
                  'a"b': {type: string, description: "${env:HOME} 😀"}
                  "a`b": {type: boolean}
                  "a'b\\": {type: number}
                  "two words,\nand a line": {type: string, format: date}
                  "${system:user.name}": {type: integer}
                  "": {type: string}
                  Имя: {type: string}
                  имя: {type: string}
                  名前: {type: string, format: date-time}
                  "1.5": {type: integer, format: int32}
                  group:
                    properties:
                      select: {type: string}
                      'x" int, "y': {type: array, items: {properties: {"+1": {type: integer}}}}
                      camelCase: {additionalProperties: {type: number, format: float}}
                      camelcase: {type: string}
