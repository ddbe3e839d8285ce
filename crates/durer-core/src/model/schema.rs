//! The JSON Schema of each of the model's types that has a JSON form of its own.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::count::Count;
use super::value::Value;
use super::values::Values;

impl JsonSchema for Value {
    fn schema_name() -> Cow<'static, str> {
        "Value".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "An integer below 2^53 in size, or any other number as text, such as 3/8.",
            "type": ["integer", "string"],
            "pattern": "^-?[0-9]+(/[0-9]+)?$",
        })
    }
}

impl JsonSchema for Values {
    fn schema_name() -> Cow<'static, str> {
        "Values".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [{ "type": "string" }, generator.subschema_for::<Vec<Value>>()] })
    }
}

impl JsonSchema for Count {
    fn schema_name() -> Cow<'static, str> {
        "Count".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A count of any size, in decimal digits.",
            "type": "string",
            "pattern": "^[0-9]+$",
        })
    }
}
