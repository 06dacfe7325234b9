//! JSON Schemas of the protos' messages as they are on the wire, with their comments.

use std::collections::BTreeMap;

use prost_reflect::{EnumDescriptor, FieldDescriptor, FileDescriptor, Kind, MessageDescriptor};
use serde_json::{Map, Value, json};

/// The schemas that have been referred to so far, by name.
#[derive(Default)]
pub struct Schemas(pub BTreeMap<String, Value>);

/// The comment above an element, without the blank that follows each `//`.
pub fn comment(file: &FileDescriptor, path: &[i32]) -> String {
    let locations = file
        .file_descriptor_proto()
        .source_code_info
        .iter()
        .flat_map(|info| &info.location);
    let text = locations
        .filter(|location| location.path == path)
        .find_map(|location| location.leading_comments.as_ref());
    let lines: Vec<&str> = text
        .into_iter()
        .flat_map(|text| text.lines())
        .map(str::trim)
        .collect();
    lines.join("\n")
}

pub fn field_comment(field: &FieldDescriptor) -> String {
    comment(&field.parent_file(), field.path())
}

impl Schemas {
    pub fn reference(&mut self, message: &MessageDescriptor) -> Value {
        if message.full_name() == "google.protobuf.Timestamp" {
            return json!({"type": "string", "format": "date-time"});
        }
        let name = short_name(message.full_name(), message.package_name());
        if !self.0.contains_key(&name) {
            let mut schema = self.object(message, |_| true);
            let own = comment(&message.parent_file(), message.path());
            let description = format!(
                "{own}\n\n{}",
                schema["description"].as_str().unwrap_or_default()
            );
            schema["description"] = description.trim().into();
            self.0.insert(name.clone(), schema);
        }
        json!({"$ref": format!("#/components/schemas/{name}")})
    }

    /// An object of those of a message's fields that are `wanted`.
    pub fn object(
        &mut self,
        message: &MessageDescriptor,
        wanted: impl Fn(&FieldDescriptor) -> bool,
    ) -> Value {
        let mut properties = Map::new();
        for field in message.fields().filter(wanted) {
            let mut schema = self.field(&field);
            schema["description"] = field_comment(&field).into();
            properties.insert(field.name().to_owned(), schema);
        }
        let oneofs = message
            .oneofs()
            .filter(|oneof| !oneof.is_synthetic())
            .map(|oneof| {
                let names: Vec<String> = oneof
                    .fields()
                    .map(|field| format!("`{}`", field.name()))
                    .collect();
                format!(
                    "{} At most one of {}.",
                    comment(&oneof.parent_file(), oneof.path()),
                    names.join(", ")
                )
            });
        let mut schema = json!({"type": "object"});
        if let Some(description) = oneofs.reduce(|all, next| format!("{all}\n\n{next}")) {
            schema["description"] = description.into();
        }
        if !properties.is_empty() {
            schema["properties"] = properties.into();
        }
        schema
    }

    pub fn field(&mut self, field: &FieldDescriptor) -> Value {
        let single = match field.kind() {
            Kind::Message(entry) if field.is_map() => {
                return json!({"type": "object", "additionalProperties": self.field(&entry.map_entry_value_field())});
            }
            Kind::Message(message) => self.reference(&message),
            Kind::Enum(choices) => self.choices(&choices),
            Kind::Bool => json!({"type": "boolean"}),
            Kind::String => json!({"type": "string"}),
            Kind::Bytes => json!({"type": "string", "format": "byte"}),
            Kind::Float | Kind::Double => json!({"type": "number"}),
            Kind::Uint32 | Kind::Fixed32 => {
                json!({"type": "integer", "minimum": 0, "maximum": u32::MAX})
            }
            Kind::Int32 | Kind::Sint32 | Kind::Sfixed32 => {
                json!({"type": "integer", "format": "int32"})
            }
            Kind::Int64 | Kind::Sint64 | Kind::Sfixed64 | Kind::Uint64 | Kind::Fixed64 => {
                json!({"type": "string"})
            }
        };
        if field.is_list() {
            json!({"type": "array", "items": single})
        } else {
            single
        }
    }

    fn choices(&mut self, choices: &EnumDescriptor) -> Value {
        let file = choices.parent_file();
        let name = short_name(choices.full_name(), choices.package_name());
        let meanings = choices
            .values()
            .map(|value| format!("\n- `{}`: {}", value.name(), comment(&file, value.path())));
        let description = format!(
            "{}\n{}",
            comment(&file, choices.path()),
            meanings.collect::<String>()
        );
        let values: Vec<String> = choices
            .values()
            .map(|value| value.name().to_owned())
            .collect();
        self.0.insert(
            name.clone(),
            json!({"type": "string", "description": description, "enum": values}),
        );
        json!({"$ref": format!("#/components/schemas/{name}")})
    }
}

fn short_name(full_name: &str, package: &str) -> String {
    full_name[package.len() + 1..].to_owned()
}
