//! Sending traces to a collector, as Tengen's setting and the standard `OTEL_*` variables say.

use anyhow::Context;
use opentelemetry::trace::TracerProvider;
use opentelemetry_otlp::{Protocol, SpanExporter, WithExportConfig};
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::resource::{EnvResourceDetector, TelemetryResourceDetector};
use opentelemetry_sdk::trace::SdkTracerProvider;
use tracing::{Level, Metadata, Subscriber};
use tracing_subscriber::Layer;
use tracing_subscriber::filter::filter_fn;
use tracing_subscriber::registry::LookupSpan;

/// The spans that are exported. The others only give the log its context.
const EXPORTED: [&str; 2] = ["request", "search"];

/// Whether traces are sent.
pub enum Traces {
    Off,
    /// Off, though they were asked for. Such variables are often set for a whole cluster, so a
    /// replica only warns of them.
    Unsupported(String),
    On(SdkTracerProvider),
}

impl Traces {
    /// `endpoint` is Tengen's own setting, which outranks the standard ones. The SDK itself reads
    /// the headers, timeout, compression, sampler and batching.
    pub fn start(endpoint: Option<&str>) -> anyhow::Result<Traces> {
        let is_disabled = variable("OTEL_SDK_DISABLED").is_some_and(|value| value == "true");
        let exporters = variable("OTEL_TRACES_EXPORTER");
        let is_asked_for = endpoint.is_some() || exporters.is_some() || otlp("ENDPOINT").is_some();
        match exporters.as_deref() {
            _ if is_disabled || !is_asked_for => return Ok(Traces::Off),
            Some("none") => return Ok(Traces::Off),
            Some(names) if endpoint.is_none() && !names.split(',').any(|name| name == "otlp") => {
                let cause = format!("OTEL_TRACES_EXPORTER is {names}, but only otlp is supported");
                return Ok(Traces::Unsupported(cause));
            }
            _ => {}
        }
        let protocol = match otlp("PROTOCOL").as_deref() {
            Some("http/json") => Protocol::HttpJson,
            Some(other) if other != "http/protobuf" && endpoint.is_none() => {
                return Ok(Traces::Unsupported(format!(
                    "OTEL_EXPORTER_OTLP_PROTOCOL is {other}: use http/protobuf or http/json, usually on port 4318"
                )));
            }
            _ => Protocol::HttpBinary,
        };
        let mut exporter = SpanExporter::builder().with_http().with_protocol(protocol);
        if let Some(endpoint) = endpoint {
            let base = endpoint.trim_end_matches('/');
            let base = base.trim_end_matches("/v1/traces");
            exporter = exporter.with_endpoint(format!("{base}/v1/traces"));
        }
        let exporter = exporter.build().context(match endpoint {
            Some(_) => "TENGEN_OTLP_ENDPOINT cannot be used",
            None => "the OTEL_EXPORTER_OTLP variables cannot be used",
        })?;
        let provider = SdkTracerProvider::builder().with_batch_exporter(exporter);
        Ok(Traces::On(provider.with_resource(resource()).build()))
    }

    pub fn layer<S>(&self) -> Option<impl Layer<S> + use<S>>
    where
        S: Subscriber + for<'span> LookupSpan<'span>,
    {
        let Traces::On(provider) = self else {
            return None;
        };
        let is_exported = |what: &Metadata| {
            let is_ours = what.target().starts_with("tengen") && *what.level() <= Level::INFO;
            is_ours && (what.is_event() || EXPORTED.contains(&what.name()))
        };
        let filter = filter_fn(is_exported).with_max_level_hint(Level::INFO);
        let layer = tracing_opentelemetry::layer().with_tracer(provider.tracer("tengen"));
        Some(layer.with_filter(filter))
    }
}

/// Each source overrides the one before it.
fn resource() -> Resource {
    let version = opentelemetry::KeyValue::new("service.version", env!("CARGO_PKG_VERSION"));
    let resource = Resource::builder_empty()
        .with_service_name("tengen")
        .with_attribute(version)
        .with_detector(Box::new(TelemetryResourceDetector))
        .with_detector(Box::new(EnvResourceDetector::new()));
    match std::env::var("OTEL_SERVICE_NAME") {
        Ok(name) if !name.is_empty() => resource.with_service_name(name).build(),
        _ => resource.build(),
    }
}

/// One of the exporter's variables, in which the one for traces outranks the general one.
fn otlp(name: &str) -> Option<String> {
    variable(&format!("OTEL_EXPORTER_OTLP_TRACES_{name}"))
        .or_else(|| variable(&format!("OTEL_EXPORTER_OTLP_{name}")))
}

/// In lower case and without blanks. An empty variable counts as unset.
fn variable(name: &str) -> Option<String> {
    let value = std::env::var(name).ok()?.to_lowercase().replace(' ', "");
    (!value.is_empty()).then_some(value)
}
