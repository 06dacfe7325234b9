//! Logs, metrics and traces.

mod log_buffer;

use std::io::IsTerminal;

use anyhow::Context;
use http::HeaderMap;
use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusHandle};
use opentelemetry::propagation::{Extractor, TextMapPropagator};
use opentelemetry::trace::{TraceContextExt, TracerProvider};
use opentelemetry_otlp::{SpanExporter, WithExportConfig};
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::propagation::TraceContextPropagator;
use opentelemetry_sdk::trace::SdkTracerProvider;
use tracing::Span;
use tracing_opentelemetry::OpenTelemetrySpanExt;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;
use tracing_subscriber::{EnvFilter, fmt};

use self::log_buffer::LogBuffer;
use crate::config::{LogFormat, TelemetrySettings};

const BUCKET_SECONDS: [f64; 13] = [
    0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0,
];

/// Dropping it sends the last lines and spans. Make and drop it outside the async runtime, as it blocks.
pub struct Telemetry {
    pub metrics: Option<PrometheusHandle>,
    tracer: Option<SdkTracerProvider>,
    log_buffer: LogBuffer,
}

impl Telemetry {
    pub fn start(settings: &TelemetrySettings) -> anyhow::Result<Telemetry> {
        // PostgreSQL's notices say only that a migration found nothing to do.
        let filter = EnvFilter::try_new(format!("sqlx::postgres::notice=warn,{}", settings.log));
        let filter = filter.map_err(|cause| anyhow::anyhow!("TENGEN_LOG is no filter: {cause}"))?;
        let log_buffer = LogBuffer::start()?;
        let log = fmt::layer()
            .with_writer(log_buffer.clone())
            .with_target(false);
        let log = match settings.log_format {
            LogFormat::Text => log.with_ansi(std::io::stderr().is_terminal()).boxed(),
            LogFormat::Json => log.json().flatten_event(true).with_span_list(false).boxed(),
        };
        let tracer = settings.otlp_endpoint.as_deref().map(tracer).transpose()?;
        let traces = tracer.as_ref().map(|provider| {
            let own = Targets::new().with_target("tengen", LevelFilter::INFO);
            tracing_opentelemetry::layer()
                .with_tracer(provider.tracer("tengen"))
                .with_filter(own)
        });
        tracing_subscriber::registry()
            .with(log.with_filter(filter))
            .with(traces)
            .try_init()?;

        let recorder = || {
            PrometheusBuilder::new()
                .set_buckets(&BUCKET_SECONDS)?
                .install_recorder()
        };
        let metrics = settings
            .metrics_listen
            .as_ref()
            .map(|_| recorder())
            .transpose()?;
        Ok(Telemetry {
            metrics,
            tracer,
            log_buffer,
        })
    }
}

impl Drop for Telemetry {
    fn drop(&mut self) {
        if let Some(tracer) = &self.tracer {
            let _ = tracer.shutdown();
        }
        self.log_buffer.flush();
    }
}

/// Makes `span` a child of the caller's, if the request has a `traceparent`.
pub fn continue_trace(span: &Span, headers: &HeaderMap) {
    if headers.contains_key("traceparent") {
        // It fails only where no traces are exported.
        let _ = span.set_parent(TraceContextPropagator::new().extract(&Headers(headers)));
    }
}

/// Gives a span the name by which traces show it, which is known only after routing.
pub fn name_span(span: &Span, name: &str) {
    span.context().span().update_name(name.to_owned());
}

fn tracer(endpoint: &str) -> anyhow::Result<SdkTracerProvider> {
    let endpoint = format!(
        "{}/v1/traces",
        endpoint
            .trim_end_matches('/')
            .trim_end_matches("/v1/traces")
    );
    let exporter = SpanExporter::builder()
        .with_http()
        .with_endpoint(endpoint)
        .build();
    Ok(SdkTracerProvider::builder()
        .with_batch_exporter(exporter.context("TENGEN_OTLP_ENDPOINT cannot be used")?)
        .with_resource(Resource::builder().with_service_name("tengen").build())
        .build())
}

struct Headers<'a>(&'a HeaderMap);

impl Extractor for Headers<'_> {
    fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key)?.to_str().ok()
    }

    fn keys(&self) -> Vec<&str> {
        self.0.keys().map(|key| key.as_str()).collect()
    }
}
