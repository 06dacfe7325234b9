//! JSON Schemas of the protos' messages as they are on the wire, with their comments.
//!
//! The comment of a field or a `oneof` says whether it is there: `Required.` if a request needs it,
//! and `Always set` if no answer lacks it. An answer also has every field that cannot be unset.

use std::collections::{BTreeMap, BTreeSet};

use prost_reflect::{EnumDescriptor, FieldDescriptor, FileDescriptor, Kind, MessageDescriptor};
use serde_json::{Map, Value, json};

/// Which way a message travels.
#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    Request,
    Answer,
}

pub struct Schemas {
    /// The schemas that have been referred to so far.
    pub by_name: BTreeMap<String, Value>,
    /// The full names of the messages that requests hold.
    in_requests: BTreeSet<String>,
}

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

pub fn named(name: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{name}")})
}

impl Way {
    pub fn always_has(self, field: &FieldDescriptor) -> bool {
        (self == Way::Answer && !field.supports_presence())
            || self.is_promised(&field_comment(field))
    }

    fn is_promised(self, comment: &str) -> bool {
        comment.contains("Required.") || (self == Way::Answer && comment.contains("Always set"))
    }
}

impl Schemas {
    pub fn new(requests: impl Iterator<Item = MessageDescriptor>) -> Schemas {
        let (mut in_requests, mut unseen) = (BTreeSet::new(), Vec::from_iter(requests));
        while let Some(message) = unseen.pop() {
            if in_requests.insert(message.full_name().to_owned()) {
                unseen.extend(messages_in(&message));
            }
        }
        Schemas {
            by_name: BTreeMap::new(),
            in_requests,
        }
    }

    /// A message that travels both ways, and has more in an answer, gets a second schema for that.
    pub fn reference(&mut self, message: &MessageDescriptor, mut way: Way) -> Value {
        if message.full_name() == "google.protobuf.Timestamp" {
            return json!({"type": "string", "format": "date-time"});
        }
        let mut name = short_name(message.full_name(), message.package_name());
        if way == Way::Answer && self.in_requests.contains(message.full_name()) {
            match has_more_in_answers(message) {
                true => name += "Output",
                false => way = Way::Request,
            }
        }
        if !self.by_name.contains_key(&name) {
            let mut schema = self.object(message, way, |_| true);
            let own = comment(&message.parent_file(), message.path());
            let description = format!(
                "{own}\n\n{}",
                schema["description"].as_str().unwrap_or_default()
            );
            schema["description"] = description.trim().into();
            self.by_name.insert(name.clone(), schema);
        }
        named(&name)
    }

    /// An object of those of a message's fields that are `wanted`.
    pub fn object(
        &mut self,
        message: &MessageDescriptor,
        way: Way,
        wanted: impl Fn(&FieldDescriptor) -> bool,
    ) -> Value {
        let (mut properties, mut required) = (Map::new(), Vec::new());
        for field in message.fields().filter(wanted) {
            let mut schema = self.field(&field, way);
            schema["description"] = field_comment(&field).into();
            properties.insert(field.name().to_owned(), schema);
            required.extend(way.always_has(&field).then(|| field.name().to_owned()));
        }
        let (mut descriptions, mut choices) = (Vec::new(), Vec::new());
        for oneof in message.oneofs().filter(|oneof| !oneof.is_synthetic()) {
            let text = comment(&oneof.parent_file(), oneof.path());
            let names: Vec<_> = oneof.fields().map(|each| each.name().to_owned()).collect();
            let is_needed = way.is_promised(&text);
            let count = if is_needed { "Exactly" } else { "At most" };
            descriptions.push(format!("{text} {count} one of `{}`.", names.join("`, `")));
            let choice =
                |name: &String| json!({"required": [name], "properties": {name: properties[name]}});
            let each: Vec<_> = names.iter().map(choice).collect();
            choices.extend(is_needed.then(|| json!({"oneOf": each})));
        }
        let mut schema = json!({"type": "object"});
        if !descriptions.is_empty() {
            schema["description"] = descriptions.join("\n\n").into();
        }
        if !required.is_empty() {
            schema["required"] = required.into();
        }
        if !properties.is_empty() {
            schema["properties"] = properties.into();
        }
        // Inside `allOf`, since some generators drop the properties that stand beside a `oneOf`.
        if !choices.is_empty() {
            schema["allOf"] = choices.into();
        }
        schema
    }

    pub fn field(&mut self, field: &FieldDescriptor, way: Way) -> Value {
        let single = match field.kind() {
            Kind::Message(entry) if field.is_map() => {
                let values = self.field(&entry.map_entry_value_field(), way);
                return json!({"type": "object", "additionalProperties": values});
            }
            Kind::Message(message) => self.reference(&message, way),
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
        self.by_name.insert(
            name.clone(),
            json!({"type": "string", "description": description, "enum": values}),
        );
        named(&name)
    }
}

/// The types of a message's fields, where those are messages of ours.
fn messages_in(message: &MessageDescriptor) -> impl Iterator<Item = MessageDescriptor> {
    let inner = message
        .fields()
        .filter_map(|field| field.kind().as_message().cloned());
    inner.filter(|inner| inner.package_name() == message.package_name())
}

fn has_more_in_answers(message: &MessageDescriptor) -> bool {
    let differs = |field| Way::Answer.always_has(&field) != Way::Request.always_has(&field);
    message.fields().any(differs) || messages_in(message).any(|inner| has_more_in_answers(&inner))
}

fn short_name(full_name: &str, package: &str) -> String {
    full_name[package.len() + 1..].to_owned()
}
