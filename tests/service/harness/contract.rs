//! Holding every answer that a test gets to what the OpenAPI document says is always in it.

use std::sync::LazyLock;

use http::Method;

use super::{Value, list, text};

pub static DOCUMENT: LazyLock<Value> = LazyLock::new(|| {
    include_str!("../../../openapi/openapi.json")
        .parse()
        .unwrap()
});

static PATHS: LazyLock<matchit::Router<&Value>> = LazyLock::new(|| {
    let mut paths = matchit::Router::new();
    for (template, item) in DOCUMENT["paths"].as_object().unwrap() {
        paths.insert(template, item).unwrap();
    }
    paths
});

/// The schema of a route's success in this media type. Null where the document has none.
pub fn schema_of(method: &Method, path: &str, media_type: &str) -> &'static Value {
    let Ok(found) = PATHS.at(path.split('?').next().unwrap()) else {
        return &Value::Null;
    };
    let operation = &found.value[method.as_str().to_lowercase()];
    &operation["responses"]["200"]["content"][media_type]["schema"]
}

pub fn assert_conforms(value: &Value, schema: &Value) {
    if let Some(reference) = schema["$ref"].as_str() {
        return assert_conforms(value, DOCUMENT.pointer(&reference[1..]).unwrap());
    }
    let each = |value: &Value| value.as_array().cloned().unwrap_or_default();
    for name in each(&schema["required"]) {
        assert!(!value[text(&name)].is_null(), "no {name} in {value}");
    }
    for choice in each(&schema["allOf"]) {
        let is_set = |way: &&Value| !value[text(&way["required"][0])].is_null();
        let set = list(&choice["oneOf"]).iter().filter(is_set);
        assert_eq!(set.count(), 1, "{value}");
    }
    match value {
        Value::Array(items) => {
            for item in items {
                assert_conforms(item, &schema["items"]);
            }
        }
        Value::Object(fields) if schema["properties"].is_object() => {
            for (name, field) in fields {
                assert!(schema["properties"][name].is_object(), "{name} is unlisted");
                assert_conforms(field, &schema["properties"][name]);
            }
        }
        _ => {}
    }
}
