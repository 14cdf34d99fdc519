"""A random API, with one edit for each kind of change, and edits that are only of form.

An edit of substance returns what the diff must report: impact, kind, class and field.
"""

import copy
import itertools

JSON = "application/json"
FORM = "application/x-www-form-urlencoded"
PERSONAL = ["email", "iban", "birthDate", "phoneNumber", "ssn"]


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def content(schema, media_type=JSON):
    return {"content": {media_type: {"schema": schema}}}


def record(**properties):
    return {"type": "object", "properties": properties}


def nested(schema, levels):
    return {"type": "array", "items": nested(schema, levels - 1)} if levels else schema


class Api:
    """Each class is reached from a path of its own, and perhaps from other classes."""

    def __init__(self, chance):
        self.chance = chance
        self.numbers = itertools.count()
        self.classes = [f"Thing{letter}" for letter in "ABCDEF"[: chance.randint(2, 6)]]
        self.schemas = {name: self.new_class() for name in self.classes}
        self.schemas |= {
            name: record(sort={"type": "string"}, shared={"type": "string"}, **self.scalars())
            | {"required": ["shared"]}
            for name in ["Left", "Right"]
        }
        self.schemas |= {
            "Either": {
                "oneOf": [ref("Left"), ref("Right")],
                "discriminator": {"propertyName": "sort"},
            },
            "Base": record(sort={"type": "string"}) | {"discriminator": {"propertyName": "sort"}},
            "Sub": {"allOf": [ref("Base"), record(**self.scalars())]},
            "Team": record(id={"type": "string"}, name={"type": "string"}),
            "Employee": record(id={"type": "string"}, name={"type": "string"}),
            "Holder": record(either=ref("Either"), base=ref("Base"), lead=ref("Team")),
        }
        returned = [*self.classes, "Holder", "Team", "Employee"]
        self.paths = {f"/api/p{name}/{{key}}": self.new_path(name) for name in returned}
        self.webhook = record(**self.scalars())
        self.document = {
            "openapi": "3.1.0",
            "servers": [{"url": "https://example.com"}],
            "security": [{"token": []}],
            "paths": self.paths,
            "webhooks": {"made": {"post": {"requestBody": content(ref("Made"))}}},
            "components": {
                "schemas": self.schemas,
                "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            },
        }
        self.schemas["Made"] = self.webhook

    def scalars(self):
        kinds = self.chance.choices(["string", "number", "boolean"], k=self.chance.randint(1, 3))
        return {f"x{next(self.numbers)}": {"type": kind} for kind in kinds}

    def new_class(self):
        fields = self.scalars() | {
            "count": {"type": "integer", "maximum": self.chance.randint(1, 99)},
            "text": {"type": "string", "maxLength": self.chance.randint(1, 99)},
            "token_id": {"type": "string", "format": "uuid"},
            "mode": {"type": "string", "enum": ["a", "b"]},
            "deep": nested({"type": "integer"}, self.chance.randint(1, 12)),
            "values": nested({"type": "string"}, 1),
        }
        for other in self.chance.sample(self.classes, self.chance.randint(0, 2)):
            fields[f"to{other}"] = nested(ref(other), self.chance.randint(0, 2))
        return record(**fields) | {"required": ["count"]}

    def new_path(self, name):
        bodies = {JSON: {"schema": ref(name)}, "text/json": {"schema": ref(name)}}
        return {
            "parameters": [{"name": "key", "in": "path", "schema": {"type": "string"}}],
            "get": {"parameters": [], "responses": {"200": {"content": bodies}}},
            "post": {
                "requestBody": {
                    "content": {kind: {"schema": record(**self.scalars())} for kind in [JSON, FORM]}
                },
                "responses": {"204": {}},
            },
        }

    def some_class(self):
        name = self.chance.choice(self.classes)
        return name, self.schemas[name]["properties"]

    def some_path(self):
        return self.paths[f"/api/p{self.chance.choice(self.classes)}/{{key}}"]

    def add_personal(self, properties):
        name = self.chance.choice(PERSONAL)
        properties[name] = {"type": "string"}
        return name


def field_edit(field, impact, kind, **keywords):
    """Sets keywords of a field of some class. None removes one."""

    def edit(api):
        name, fields = api.some_class()
        fields[field] = {k: v for k, v in (fields[field] | keywords).items() if v is not None}
        return impact, kind, name, field

    return edit


def remove_field(api):
    name, fields = api.some_class()
    del fields["text"]
    return "BREAKING", "FIELD_REMOVED", name, "text"


def add_field(api):
    name, fields = api.some_class()
    fields["more"] = {"type": "integer"}
    return "COMPATIBLE", "FIELD_ADDED", name, "more"


def add_personal_field(api):
    name, fields = api.some_class()
    return "PII", "FIELD_ADDED", name, api.add_personal(fields)


def make_optional(api):
    name, _ = api.some_class()
    del api.schemas[name]["required"]
    return "BREAKING", "REQUIRED_CHANGED", name, "count"


def retype_under_arrays(api):
    name, fields = api.some_class()
    schema = fields["deep"]
    while "items" in schema:
        schema = schema["items"]
    schema["type"] = "string"
    return "BREAKING", "TYPE_CHANGED", name, "deep"


def mark_bare_values(api):
    name, fields = api.some_class()
    fields["values"]["items"]["x-pii"] = True
    return "PII", "CLASSIFICATION_CHANGED", name, "values"


def personal_in_request(media_type):
    def edit(api):
        schema = api.some_path()["post"]["requestBody"]["content"][media_type]["schema"]
        return "PII", "FIELD_ADDED", None, api.add_personal(schema["properties"])

    return edit


def personal_in_parameter(api):
    name, place = api.chance.choice(PERSONAL), api.chance.choice(["query", "header", "cookie"])
    parameter = {"name": name, "in": place, "schema": {"type": "string"}}
    api.some_path()["get"]["parameters"].append(parameter)
    return "PII", "FIELD_ADDED", place, name


def personal_in_webhook(api):
    return "PII", "FIELD_ADDED", "Made", api.add_personal(api.webhook["properties"])


def personal_in_subtype(api):
    fields = api.schemas["Sub"]["allOf"][1]["properties"]
    return "PII", "FIELD_ADDED", "Sub", api.add_personal(fields)


def personal_in_further_media_type(api):
    schema = record()
    api.add_personal(schema["properties"])
    bodies = api.some_path()["get"]["responses"]["200"]["content"]
    bodies["application/vnd.more+json"] = {"schema": schema}
    return "PII", "PAYLOAD_ADDED", "", ""


def point_to_people(api):
    api.schemas["Holder"]["properties"]["lead"] = ref("Employee")
    return "PII", "CLASSIFICATION_CHANGED", "Holder", "lead.name"


def remove_login(api):
    api.paths["/api/pEmployee/{key}"]["get"]["security"] = api.chance.choice([[], [{}]])
    return "PII", "LOGIN_REMOVED", "", ""


def alternative_loses_field(api):
    name = api.chance.choice(["Left", "Right"])
    del api.schemas[name]["properties"]["shared"], api.schemas[name]["required"]
    return "BREAKING", "FIELD_REMOVED", name, "shared"


def alternative_requires_less(api):
    name = api.chance.choice(["Left", "Right"])
    del api.schemas[name]["required"]
    return "BREAKING", "REQUIRED_CHANGED", name, "shared"


def add_alternative(api):
    api.schemas["Middle"] = copy.deepcopy(api.schemas["Left"])
    api.schemas["Either"]["oneOf"].insert(api.chance.randint(0, 2), ref("Middle"))
    return "BREAKING", "ALTERNATIVE_ADDED", "Either", ""


def rename_discriminator_value(api):
    name = api.chance.choice(["Left", "Right"])
    api.schemas["Either"]["discriminator"]["mapping"] = {"other": ref(name)["$ref"]}
    return "BREAKING", "ENUM_CHANGED", name, "sort"


def remove_path(api):
    del api.paths[api.chance.choice(list(api.paths))]
    return "BREAKING", "DATASET_REMOVED", "", ""


CHANGES = {
    edit.__name__: edit
    for edit in [
        remove_field,
        add_field,
        add_personal_field,
        make_optional,
        retype_under_arrays,
        mark_bare_values,
        personal_in_parameter,
        personal_in_webhook,
        personal_in_subtype,
        personal_in_further_media_type,
        point_to_people,
        remove_login,
        alternative_loses_field,
        alternative_requires_less,
        add_alternative,
        rename_discriminator_value,
        remove_path,
    ]
} | {
    "personal_in_body": personal_in_request(JSON),
    "personal_in_form": personal_in_request(FORM),
    "widen_type": field_edit("count", "BREAKING", "TYPE_CHANGED", type="number"),
    "allow_null": field_edit("text", "BREAKING", "NULLABLE_CHANGED", type=["string", "null"]),
    "add_value": field_edit("mode", "BREAKING", "ENUM_CHANGED", enum=["a", "b", "c"]),
    "remove_value": field_edit("mode", "COMPATIBLE", "ENUM_CHANGED", enum=["a"]),
    "raise_maximum": field_edit("count", "BREAKING", "BOUND_CHANGED", maximum=100),
    "drop_length": field_edit("text", "BREAKING", "BOUND_CHANGED", maxLength=None),
    "add_minimum": field_edit("count", "COMPATIBLE", "BOUND_CHANGED", minimum=0),
    "drop_format": field_edit("token_id", "BREAKING", "FORMAT_CHANGED", format=None),
    "deprecate": field_edit("mode", "COMPATIBLE", "DEPRECATION_CHANGED", deprecated=True),
}


def shuffle(api):
    """The order of keys, media types, alternatives, enum values and parameters."""

    def shuffled(value):
        if isinstance(value, dict):
            return dict(api.chance.sample([(k, shuffled(v)) for k, v in value.items()], len(value)))
        if isinstance(value, list):
            return api.chance.sample([shuffled(item) for item in value], len(value))
        return value

    api.document = shuffled(api.document)


def move_prefix_to_server(api):
    api.document["servers"][0]["url"] += "/api"
    api.document["paths"] = {path.removeprefix("/api"): item for path, item in api.paths.items()}


def rename_path_parameter(api):
    for item in api.paths.values():
        item["parameters"][0]["name"] = "which"
    api.document["paths"] = {p.replace("{key}", "{which}"): item for p, item in api.paths.items()}


def rename_class(api):
    name, _ = api.some_class()

    def rename(value):
        if value == ref(name):
            value |= ref("Renamed")
        elif isinstance(value, dict | list):
            for inner in value.values() if isinstance(value, dict) else value:
                rename(inner)

    rename(api.document)
    api.schemas["Renamed"] = api.schemas.pop(name)


def split_class(api):
    name, fields = api.some_class()
    api.schemas["Part"] = record(text=fields.pop("text"))
    api.schemas[name] = {"allOf": [ref("Part"), api.schemas[name]]}


def name_a_scalar(api):
    _, fields = api.some_class()
    api.schemas["Mode"], fields["mode"] = fields["mode"], ref("Mode")


def inline_class(api):
    name, _ = api.some_class()
    for body in api.paths[f"/api/p{name}/{{key}}"]["get"]["responses"]["200"]["content"].values():
        body["schema"] = copy.deepcopy(api.schemas[name])


def respell_bound(api):
    _, fields = api.some_class()
    fields["count"]["exclusiveMaximum"] = fields["count"].pop("maximum") + 1


def describe(api):
    _, fields = api.some_class()
    fields["text"]["description"] = "What it says."


RESPELLINGS = [
    shuffle,
    move_prefix_to_server,
    rename_path_parameter,
    rename_class,
    split_class,
    name_a_scalar,
    inline_class,
    respell_bound,
    describe,
]
