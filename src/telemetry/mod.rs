//! Logs, metrics and traces.

mod log_buffer;
mod server_span;
mod traces;

use std::io::IsTerminal;
use std::sync::atomic::Ordering;

use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusHandle};
use tracing_subscriber::prelude::*;
use tracing_subscriber::{EnvFilter, fmt};

use self::log_buffer::LogBuffer;
pub use self::server_span::ServerSpan;
use self::traces::Traces;
use crate::config::{LogFormat, TelemetrySettings};

const BUCKET_SECONDS: [f64; 13] = [
    0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0,
];

/// Dropping it sends the last lines and spans. Make and drop it outside the async runtime, as it blocks.
pub struct Telemetry {
    pub metrics: Option<PrometheusHandle>,
    traces: Traces,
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
        let traces = Traces::start(settings.otlp_endpoint.as_deref())?;
        tracing_subscriber::registry()
            .with(log.with_filter(filter))
            .with(traces.layer())
            .try_init()?;
        match &traces {
            Traces::Off => {}
            Traces::Unsupported(cause) => tracing::warn!("no traces are sent: {cause}"),
            Traces::On(_) => server_span::IS_EXPORTED.store(true, Ordering::Relaxed),
        }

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
            traces,
            log_buffer,
        })
    }
}

impl Drop for Telemetry {
    fn drop(&mut self) {
        if let Traces::On(provider) = &self.traces {
            let _ = provider.shutdown();
        }
        self.log_buffer.flush();
    }
}
