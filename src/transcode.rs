//! Writing an encoded protobuf answer as proto3 JSON, with proto names and every default value.
//!
//! Decoding into a `DynamicMessage` and serializing that gives the same, at several times the cost.
//! A test holds the two together.

use std::collections::HashMap;
use std::io::Write;

use anyhow::{Context, Result, bail};
use prost::Message;
use prost::encoding::{WireType, decode_key, decode_varint};
use prost_reflect::{FieldDescriptor, Kind, MessageDescriptor};

/// How to write one type of message. The first shape is its own, and the rest are those within it.
pub struct Transcoder(Vec<Vec<Field>>);

struct Field {
    number: u32,
    /// The name as JSON, with its colon.
    key: String,
    kind: ValueKind,
    count: Count,
}

#[derive(Clone, Copy, PartialEq)]
enum Count {
    One,
    Optional,
    List,
}

enum ValueKind {
    Bool,
    Int32,
    Uint32,
    Int64,
    Uint64,
    Double,
    String,
    Timestamp,
    StringMap,
    /// Each number with its name.
    Enum(Vec<(i32, String)>),
    /// The place of its shape.
    Message(usize),
}

/// One occurrence of a field: a number, or else bytes. The default of both is a field's default.
#[derive(Clone, Copy, Default)]
struct Raw<'a> {
    field: u32,
    number: u64,
    bytes: &'a [u8],
    is_delimited: bool,
}

impl Transcoder {
    /// Fails if the message has a type of field that no answer has needed so far.
    pub fn new(message: &MessageDescriptor) -> Result<Transcoder> {
        let mut transcoder = Transcoder(Vec::new());
        transcoder.add(message, &mut HashMap::new())?;
        Ok(transcoder)
    }

    pub fn json(&self, encoded: &[u8]) -> Result<Vec<u8>> {
        let mut json = Vec::with_capacity(1024 + 2 * encoded.len());
        self.write_message(0, encoded, &mut json)?;
        Ok(json)
    }

    fn add(
        &mut self,
        message: &MessageDescriptor,
        places: &mut HashMap<String, usize>,
    ) -> Result<usize> {
        if let Some(&place) = places.get(message.full_name()) {
            return Ok(place);
        }
        let place = self.0.len();
        places.insert(message.full_name().to_owned(), place);
        self.0.push(Vec::new());
        for field in message.fields() {
            let field = Field {
                number: field.number(),
                key: format!("\"{}\":", field.name()),
                kind: self.kind_of(&field, places)?,
                count: match (field.is_list(), field.supports_presence()) {
                    (true, _) => Count::List,
                    (_, true) => Count::Optional,
                    _ => Count::One,
                },
            };
            self.0[place].push(field);
        }
        Ok(place)
    }

    fn kind_of(
        &mut self,
        field: &FieldDescriptor,
        places: &mut HashMap<String, usize>,
    ) -> Result<ValueKind> {
        let are_strings =
            |entry: &MessageDescriptor| entry.fields().all(|each| each.kind() == Kind::String);
        Ok(match field.kind() {
            Kind::Bool => ValueKind::Bool,
            Kind::Int32 => ValueKind::Int32,
            Kind::Uint32 => ValueKind::Uint32,
            Kind::Int64 => ValueKind::Int64,
            Kind::Uint64 => ValueKind::Uint64,
            Kind::Double => ValueKind::Double,
            Kind::String => ValueKind::String,
            Kind::Enum(choices) => {
                let values = choices.values();
                ValueKind::Enum(
                    values
                        .map(|value| (value.number(), value.name().to_owned()))
                        .collect(),
                )
            }
            Kind::Message(inner) if inner.full_name() == "google.protobuf.Timestamp" => {
                ValueKind::Timestamp
            }
            Kind::Message(entry) if field.is_map() && are_strings(&entry) => ValueKind::StringMap,
            Kind::Message(inner)
                if !field.is_map() && inner.package_name() != "google.protobuf" =>
            {
                ValueKind::Message(self.add(&inner, places)?)
            }
            _ => bail!("the gateway cannot write the type of {}", field.full_name()),
        })
    }

    fn write_message(&self, shape: usize, encoded: &[u8], json: &mut Vec<u8>) -> Result<()> {
        let all = occurrences(encoded)?;
        json.push(b'{');
        for field in &self.0[shape] {
            let first = all.partition_point(|raw| raw.field < field.number);
            let given = &all[first..all.partition_point(|raw| raw.field <= field.number)];
            if given.is_empty() && field.count == Count::Optional {
                continue;
            }
            json.extend_from_slice(field.key.as_bytes());
            match (&field.kind, field.count) {
                (ValueKind::StringMap, _) => self.write_all(&field.kind, given, *b"{}", json)?,
                (kind, Count::List) => self.write_all(kind, given, *b"[]", json)?,
                (kind, _) => {
                    self.write_value(kind, given.last().copied().unwrap_or_default(), json)?
                }
            }
            json.push(b',');
        }
        close(json, b'}');
        Ok(())
    }

    fn write_all(
        &self,
        kind: &ValueKind,
        given: &[Raw],
        brackets: [u8; 2],
        json: &mut Vec<u8>,
    ) -> Result<()> {
        json.push(brackets[0]);
        for &(mut raw) in given {
            let Some(wire_type) = kind.packed_type().filter(|_| raw.is_delimited) else {
                self.write_value(kind, raw, json)?;
                json.push(b',');
                continue;
            };
            while !raw.bytes.is_empty() {
                self.write_value(kind, read(raw.field, wire_type, &mut raw.bytes)?, json)?;
                json.push(b',');
            }
        }
        close(json, brackets[1]);
        Ok(())
    }

    fn write_value(&self, kind: &ValueKind, raw: Raw, json: &mut Vec<u8>) -> Result<()> {
        match kind {
            ValueKind::Bool => serde_json::to_writer(json, &(raw.number != 0))?,
            ValueKind::Int32 => serde_json::to_writer(json, &(raw.number as i32))?,
            ValueKind::Uint32 => serde_json::to_writer(json, &(raw.number as u32))?,
            ValueKind::Int64 => write!(json, "\"{}\"", raw.number as i64)?,
            ValueKind::Uint64 => write!(json, "\"{}\"", raw.number)?,
            ValueKind::Double => match f64::from_bits(raw.number) {
                f64::INFINITY => serde_json::to_writer(json, "Infinity")?,
                f64::NEG_INFINITY => serde_json::to_writer(json, "-Infinity")?,
                value if value.is_nan() => serde_json::to_writer(json, "NaN")?,
                value => serde_json::to_writer(json, &value)?,
            },
            ValueKind::String => serde_json::to_writer(json, str::from_utf8(raw.bytes)?)?,
            ValueKind::Timestamp => {
                write!(json, "\"{}\"", prost_types::Timestamp::decode(raw.bytes)?)?
            }
            ValueKind::StringMap => {
                let entry = occurrences(raw.bytes)?;
                let part = |field| entry.iter().find(|raw| raw.field == field).copied();
                self.write_value(&ValueKind::String, part(1).unwrap_or_default(), json)?;
                json.push(b':');
                self.write_value(&ValueKind::String, part(2).unwrap_or_default(), json)?;
            }
            ValueKind::Enum(names) => match names
                .iter()
                .find(|(number, _)| *number == raw.number as i32)
            {
                Some((_, name)) => serde_json::to_writer(json, name)?,
                None => serde_json::to_writer(json, &(raw.number as i32))?,
            },
            ValueKind::Message(shape) => self.write_message(*shape, raw.bytes, json)?,
        }
        Ok(())
    }
}

impl ValueKind {
    /// How each item of a packed list is encoded. `None` if such a list is never packed.
    fn packed_type(&self) -> Option<WireType> {
        match self {
            Self::String | Self::Timestamp | Self::StringMap | Self::Message(_) => None,
            Self::Double => Some(WireType::SixtyFourBit),
            _ => Some(WireType::Varint),
        }
    }
}

/// The value of one of a message's integer or string fields, as text, if it is there.
pub fn text_in(encoded: &[u8], field: u32) -> Result<Option<String>> {
    let mut all = occurrences(encoded)?.into_iter();
    let text = |raw: Raw| match raw.is_delimited {
        true => String::from_utf8_lossy(raw.bytes).into_owned(),
        false => raw.number.to_string(),
    };
    Ok(all.rfind(|raw| raw.field == field).map(text))
}

/// A message's fields, in the order of their numbers.
fn occurrences(mut encoded: &[u8]) -> Result<Vec<Raw<'_>>> {
    let mut all = Vec::with_capacity((encoded.len() / 2).min(24));
    while !encoded.is_empty() {
        let (field, wire_type) = decode_key(&mut encoded)?;
        all.push(read(field, wire_type, &mut encoded)?);
    }
    all.sort_by_key(|raw| raw.field);
    Ok(all)
}

fn read<'a>(field: u32, wire_type: WireType, encoded: &mut &'a [u8]) -> Result<Raw<'a>> {
    let mut raw = Raw {
        field,
        ..Raw::default()
    };
    match wire_type {
        WireType::Varint => raw.number = decode_varint(encoded)?,
        WireType::SixtyFourBit => raw.number = bytes::Buf::try_get_u64_le(encoded)?,
        WireType::LengthDelimited => {
            let length = decode_varint(encoded)? as usize;
            raw.bytes = encoded.split_off(..length).context("a field breaks off")?;
            raw.is_delimited = true;
        }
        _ => bail!("field {field} has the wire type {wire_type:?}"),
    }
    Ok(raw)
}

/// Ends an object or a list, in which every item was followed by a comma.
fn close(json: &mut Vec<u8>, bracket: u8) {
    json.pop_if(|last| *last == b',');
    json.push(bracket);
}

#[cfg(test)]
mod tests {
    use prost_reflect::{DescriptorPool, DynamicMessage, MapKey, SerializeOptions, Value};
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn text(dice: &mut StdRng) -> String {
        let pieces = ["h8", "\"", "\\", "\n", "\0", "天元", ",", "{"];
        let count = dice.random_range(0..3);
        pieces.sample(dice, count).copied().collect()
    }

    fn value(kind: &Kind, dice: &mut StdRng) -> Value {
        let number = dice.random::<i64>() >> dice.random_range(0..64);
        match kind {
            Kind::Bool => Value::Bool(dice.random()),
            Kind::Int32 => Value::I32(number as i32),
            Kind::Uint32 => Value::U32(number as u32),
            Kind::Int64 => Value::I64(number),
            Kind::Uint64 => Value::U64(number as u64),
            Kind::Double => {
                let all = [
                    0.0,
                    7.5,
                    -1e-9,
                    1e300,
                    f64::NAN,
                    f64::INFINITY,
                    f64::NEG_INFINITY,
                ];
                Value::F64(*all.choose(dice).unwrap())
            }
            Kind::Enum(_) => Value::EnumNumber(dice.random_range(0..30)),
            Kind::Message(inner) if inner.name() == "Timestamp" => {
                let time = prost_types::Timestamp {
                    seconds: dice.random_range(0..1 << 33),
                    nanos: dice.random_range(0..3) * 123_000_000,
                };
                Value::Message(
                    DynamicMessage::decode(inner.clone(), &*time.encode_to_vec()).unwrap(),
                )
            }
            Kind::Message(inner) => Value::Message(message(inner, dice)),
            _ => Value::String(text(dice)),
        }
    }

    fn message(descriptor: &MessageDescriptor, dice: &mut StdRng) -> DynamicMessage {
        let mut message = DynamicMessage::new(descriptor.clone());
        for field in descriptor.fields() {
            let items = 0..dice.random_range(0..3);
            let value = match field.kind() {
                _ if items.is_empty() => continue,
                _ if field.is_map() => {
                    let entry = |_| (MapKey::String(text(dice)), Value::String(text(dice)));
                    Value::Map(items.map(entry).collect())
                }
                kind if field.is_list() => Value::List(items.map(|_| value(&kind, dice)).collect()),
                kind => value(&kind, dice),
            };
            message.set_field(&field, value);
        }
        message
    }

    #[test]
    fn every_message_is_written_as_the_reference_writes_it() {
        let options = SerializeOptions::new()
            .use_proto_field_name(true)
            .skip_default_fields(false);
        let descriptors = DescriptorPool::decode(crate::api::DESCRIPTORS).unwrap();
        let methods = descriptors
            .services()
            .flat_map(|service| service.methods().collect::<Vec<_>>());
        let answers = methods
            .map(|method| method.output())
            .filter(|answer| answer.name() != "HttpBody");
        let answers: Vec<_> = answers.collect();
        assert!(answers.len() > 40);
        let mut dice = StdRng::seed_from_u64(1);
        for answer in answers {
            let transcoder = Transcoder::new(&answer).unwrap();
            for _ in 0..30 {
                let message = message(&answer, &mut dice);
                let mut expected = serde_json::Serializer::new(Vec::new());
                message
                    .serialize_with_options(&mut expected, &options)
                    .unwrap();
                let written = transcoder.json(&message.encode_to_vec()).unwrap();
                assert_eq!(
                    String::from_utf8(written),
                    String::from_utf8(expected.into_inner())
                );
            }
        }
    }
}
