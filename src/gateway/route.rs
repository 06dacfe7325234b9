//! The routes that the protos' `google.api.http` rules declare.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Context;
use http::{Method, Uri};
use percent_encoding::percent_decode_str;
use prost_reflect::{DescriptorPool, FieldDescriptor, Kind, MethodDescriptor};

use super::Problem;
use crate::error::{Error, Reason};
use crate::transcode::Transcoder;

const HTTP_BODY: &str = "google.api.HttpBody";

pub type Captures = Vec<(FieldDescriptor, String)>;

pub struct Route {
    pub method: MethodDescriptor,
    /// The RPC's name, without its service.
    pub name: Arc<str>,
    pub verb: Method,
    pub template: String,
    pub body: BodyRule,
    pub grpc_path: Arc<str>,
    pub grpc_uri: Uri,
    /// Writes the answers as JSON. `None` where the answer is a file.
    pub transcoder: Option<Arc<Transcoder>>,
    segments: Vec<Segment>,
}

#[derive(PartialEq)]
pub enum BodyRule {
    None,
    /// The request, as JSON.
    Json,
    /// A file, which goes into this field.
    File(FieldDescriptor),
}

enum Segment {
    Literal(String),
    Field(FieldDescriptor),
}

impl Route {
    pub fn path_fields(&self) -> impl Iterator<Item = &FieldDescriptor> {
        self.segments.iter().filter_map(|segment| match segment {
            Segment::Field(field) => Some(field),
            Segment::Literal(_) => None,
        })
    }

    pub fn gives_file(&self) -> bool {
        self.method.output().full_name() == HTTP_BODY
    }

    /// For a stream that can be resumed: the request's field that says from where, and the field of
    /// each message that gives a value for it.
    pub fn resumption(&self) -> Option<(FieldDescriptor, FieldDescriptor)> {
        let (input, output) = (self.method.input(), self.method.output());
        let pairs = [("after_seq", "seq"), ("after", "cursor")].into_iter();
        pairs
            .filter(|_| self.method.is_server_streaming())
            .find_map(|(after, id)| {
                input
                    .get_field_by_name(after)
                    .zip(output.get_field_by_name(id))
            })
    }

    fn new(method: MethodDescriptor, descriptors: &DescriptorPool) -> Option<Route> {
        let options = method.options();
        let rule = options.get_extension(&descriptors.get_extension_by_name("google.api.http")?);
        let text = |name: &str| {
            Some(
                rule.as_message()?
                    .get_field_by_name(name)?
                    .as_str()?
                    .to_owned(),
            )
        };
        let (verb, template) = [Method::GET, Method::POST, Method::PATCH, Method::DELETE]
            .into_iter()
            .find_map(|verb| {
                let template =
                    text(&verb.as_str().to_lowercase()).filter(|template| !template.is_empty())?;
                Some((verb, template))
            })?;
        let segment = |text: &str| match text
            .strip_prefix('{')
            .and_then(|name| name.strip_suffix('}'))
        {
            Some(name) => method.input().get_field_by_name(name).map(Segment::Field),
            None => Some(Segment::Literal(text.to_owned())),
        };
        let is_file = |field: &FieldDescriptor| matches!(field.kind(), Kind::Message(kind) if kind.full_name() == HTTP_BODY);
        let body = match text("body")?.as_str() {
            "" => BodyRule::None,
            "*" => BodyRule::Json,
            name => BodyRule::File(method.input().get_field_by_name(name).filter(is_file)?),
        };
        let grpc_path = format!("/{}/{}", method.parent_service().full_name(), method.name());
        Some(Route {
            segments: template.split('/').map(segment).collect::<Option<_>>()?,
            grpc_uri: grpc_path.parse().ok()?,
            grpc_path: grpc_path.into(),
            name: method.name().into(),
            method,
            transcoder: None,
            verb,
            template,
            body,
        })
    }

    /// The template with its fields numbered, so that routes which differ only in their names match alike.
    fn pattern(&self) -> String {
        let segment = |(place, segment): (usize, &Segment)| match segment {
            Segment::Literal(literal) => literal.clone(),
            Segment::Field(_) => format!("{{{place}}}"),
        };
        let segments: Vec<_> = self.segments.iter().enumerate().map(segment).collect();
        segments.join("/")
    }
}

pub struct Routes {
    pub all: Vec<Arc<Route>>,
    /// For each pattern, the places in `all` of its routes.
    by_path: matchit::Router<Vec<usize>>,
}

impl Routes {
    pub fn from_descriptors(descriptors: &DescriptorPool) -> anyhow::Result<Routes> {
        let methods = descriptors
            .services()
            .flat_map(|service| service.methods().collect::<Vec<_>>());
        let route = |method: MethodDescriptor| {
            let name = method.full_name().to_owned();
            let mut route = Route::new(method, descriptors)
                .with_context(|| format!("{name} has no HTTP rule that the gateway knows"))?;
            if !route.gives_file() {
                route.transcoder = Some(Arc::new(Transcoder::new(&route.method.output())?));
            }
            anyhow::Ok(Arc::new(route))
        };
        let all: Vec<Arc<Route>> = methods.map(route).collect::<Result<_, _>>()?;
        let mut patterns = BTreeMap::<_, Vec<_>>::new();
        for (place, route) in all.iter().enumerate() {
            patterns.entry(route.pattern()).or_default().push(place);
        }
        let mut by_path = matchit::Router::new();
        for (pattern, places) in patterns {
            by_path.insert(pattern, places)?;
        }
        Ok(Routes { all, by_path })
    }

    /// A word in a template outranks a field in the same place.
    fn at<'p>(&self, path: &'p str) -> Option<matchit::Match<'_, 'p, &Vec<usize>>> {
        let found = self.by_path.at(path.strip_suffix('/').unwrap_or(path)).ok();
        found.filter(|found| found.params.iter().all(|(_, text)| !text.is_empty()))
    }

    pub fn matching(&self, verb: &Method, path: &str) -> Option<&Route> {
        let mut routes = self.at(path)?.value.iter().map(|&place| &*self.all[place]);
        routes.find(|route| route.verb == verb)
    }

    /// The route for a request with the fields in its path, or the reason why there is none.
    pub fn find(&self, verb: &Method, path: &str) -> Result<(&Route, Captures), Problem> {
        let Some(found) = self.at(path) else {
            let cause = "there is no such route: /docs lists them all";
            return Err(Error::new(Reason::NotFound, cause).into());
        };
        let routes = || found.value.iter().map(|&place| &*self.all[place]);
        let Some(route) = routes().find(|route| route.verb == verb) else {
            let allowed: Vec<_> = routes().map(|route| route.verb.as_str()).collect();
            return Err(Problem::wrong_method(&allowed.join(", ")));
        };
        let decode = |(_, text)| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let texts = found.params.iter().map(decode);
        Ok((route, route.path_fields().cloned().zip(texts).collect()))
    }
}
