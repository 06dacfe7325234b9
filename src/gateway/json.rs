//! proto3 JSON, read more strictly and more kindly than the standard asks: unknown names and enum
//! numbers are refused by name, and enum values may be in any letter case.

use std::fmt;

use encoding_rs::{Encoding, UTF_8};
use prost_reflect::{DynamicMessage, EnumDescriptor, FieldDescriptor, Kind, MessageDescriptor};
use serde::de::{self, DeserializeSeed, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use crate::error::{Error, Reason, Result};

/// The fields of a body, under their proto names. An empty body has none.
pub fn parse(body: &[u8], descriptor: &MessageDescriptor) -> Result<Map<String, Value>> {
    let refused = |cause: &dyn fmt::Display| {
        Error::new(
            Reason::InvalidArgument,
            format!("the body is not a JSON object: {cause}"),
        )
    };
    // Windows tools write UTF-16, and put a byte-order mark before it and before UTF-8.
    let (encoding, mark) = Encoding::for_bom(body).unwrap_or((UTF_8, 0));
    let text = encoding.decode_without_bom_handling_and_without_replacement(&body[mark..]);
    let text = text.ok_or_else(|| refused(&"its text is not UTF-8"))?;
    if text.trim().is_empty() {
        return Ok(Map::new());
    }
    serde_json::from_str::<NoRepeats>(&text).map_err(|cause| refused(&cause))?;
    let fields = serde_json::from_str(&text).map_err(|cause| refused(&cause))?;
    renamed(fields, descriptor, "")
}

pub fn read(
    mut fields: Map<String, Value>,
    descriptor: &MessageDescriptor,
) -> Result<DynamicMessage> {
    normalise(&mut fields, descriptor, "")?;
    let mut track = serde_path_to_error::Track::new();
    let deserializer = serde_path_to_error::Deserializer::new(Value::Object(fields), &mut track);
    let message = descriptor.clone().deserialize(deserializer);
    message.map_err(|cause| match track.path().to_string().as_str() {
        "." => Error::new(Reason::InvalidArgument, cause),
        path => Error::invalid(path, cause),
    })
}

/// A field by its proto name or its camel-case one. `prefix` is the path that leads to it.
pub fn field_named(
    descriptor: &MessageDescriptor,
    name: &str,
    prefix: &str,
) -> Result<FieldDescriptor> {
    let field = descriptor
        .get_field_by_name(name)
        .or_else(|| descriptor.get_field_by_json_name(name));
    field.ok_or_else(|| {
        let known: Vec<String> = descriptor
            .fields()
            .map(|field| field.name().to_owned())
            .collect();
        let known = if known.is_empty() {
            "none".to_owned()
        } else {
            known.join(", ")
        };
        Error::invalid(
            &format!("{prefix}{}", excerpt(name)),
            format!("there is no such field; the fields here are: {known}"),
        )
    })
}

fn renamed(
    fields: Map<String, Value>,
    descriptor: &MessageDescriptor,
    prefix: &str,
) -> Result<Map<String, Value>> {
    let mut renamed = Map::new();
    for (name, value) in fields {
        let field = field_named(descriptor, &name, prefix)?;
        if renamed.insert(field.name().to_owned(), value).is_some() {
            return Err(Error::invalid(
                &format!("{prefix}{}", field.name()),
                "it is given twice",
            ));
        }
    }
    Ok(renamed)
}

/// Checks the names in `fields`, and spells each enum value as its proto does.
fn normalise(
    fields: &mut Map<String, Value>,
    descriptor: &MessageDescriptor,
    prefix: &str,
) -> Result<()> {
    fields.retain(|_, value| !value.is_null());
    for (name, value) in fields {
        let field = field_named(descriptor, name, prefix)?;
        let values = match value {
            Value::Array(values) if field.is_list() => values.as_mut_slice(),
            value => std::slice::from_mut(value),
        };
        for value in values {
            match (field.kind(), value) {
                (Kind::Enum(choices), value) => {
                    *value = enum_value(&choices, value, &format!("{prefix}{name}"))?
                }
                (Kind::Message(inner), Value::Object(object)) if !field.is_map() => {
                    let prefix = format!("{prefix}{name}.");
                    *object = renamed(std::mem::take(object), &inner, &prefix)?;
                    normalise(object, &inner, &prefix)?;
                }
                _ => {}
            }
        }
    }
    Ok(())
}

fn enum_value(choices: &EnumDescriptor, given: &Value, path: &str) -> Result<Value> {
    let found = match given {
        Value::String(name) => choices.get_value_by_name(&name.trim().to_ascii_uppercase()),
        _ => given
            .as_i64()
            .and_then(|number| choices.get_value(number.try_into().ok()?)),
    };
    found.map(|value| value.name().into()).ok_or_else(|| {
        let known = choices.values().filter(|value| value.number() != 0);
        let known: Vec<String> = known.map(|value| value.name().to_owned()).collect();
        Error::invalid(
            path,
            format!(
                "{} is none of {}",
                excerpt(&given.to_string()),
                known.join(", ")
            ),
        )
    })
}

fn excerpt(text: &str) -> String {
    text.chars().take(64).collect()
}

/// Any JSON in which no object names a key twice. `serde_json` would keep the last in silence.
struct NoRepeats;

impl<'de> Deserialize<'de> for NoRepeats {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<NoRepeats, D::Error> {
        deserializer.deserialize_any(NoRepeats)
    }
}

macro_rules! accept {
    ($($visit:ident($($kind:ty)?)),*) => {$(
        fn $visit<E>(self $(, _: $kind)?) -> Result<NoRepeats, E> {
            Ok(NoRepeats)
        }
    )*};
}

impl<'de> Visitor<'de> for NoRepeats {
    type Value = NoRepeats;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    accept!(
        visit_unit(),
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64),
        visit_str(&str)
    );

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<NoRepeats, A::Error> {
        while let Some(NoRepeats) = items.next_element()? {}
        Ok(NoRepeats)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<NoRepeats, A::Error> {
        let mut keys = std::collections::HashSet::<String>::new();
        while let Some((key, NoRepeats)) = entries.next_entry()? {
            if let Some(key) = keys.replace(key) {
                return Err(de::Error::custom(format!(
                    "`{}` is given twice",
                    excerpt(&key)
                )));
            }
        }
        Ok(NoRepeats)
    }
}
