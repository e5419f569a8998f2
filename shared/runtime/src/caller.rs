//! Who is calling. Handlers learn it from here, and never from a request's fields.

use std::str::FromStr;
use std::time::SystemTime;

use meno_proto::v1::{Actor, Event, SessionRef};
use tonic::Status;

use crate::Reason;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Caller {
    pub tenant: String,
    pub role: Role,
    pub subject: String,
    /// The one context, and the one content, that the caller is confined to.
    pub context: Option<String>,
    pub content: Option<String>,
    /// The W3C trace context that the call came with, or empty.
    pub traceparent: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Admin,
    Instructor,
    /// A host, which acts for any of its learners.
    Platform,
    Learner,
    /// A pipeline, which only reads events.
    Reader,
    /// One of Meno's own services.
    Service,
}

impl Role {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Admin => "admin",
            Self::Instructor => "instructor",
            Self::Platform => "platform",
            Self::Learner => "learner",
            Self::Reader => "reader",
            Self::Service => "service",
        }
    }
}

impl FromStr for Role {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let people = [Self::Admin, Self::Instructor, Self::Platform, Self::Learner, Self::Reader];
        let role = people.into_iter().chain([Self::Service]).find(|role| role.as_str() == name);
        role.ok_or_else(|| format!("the roles are {}", people.map(Self::as_str).join(", ")))
    }
}

impl Caller {
    /// Everyone who calls a server that has no authentication.
    pub fn local() -> Self {
        Self::new("default", Role::Admin, "local")
    }

    pub fn new(tenant: &str, role: Role, subject: &str) -> Self {
        let (tenant, subject) = (tenant.into(), subject.into());
        Self { tenant, role, subject, context: None, content: None, traceparent: String::new() }
    }

    /// Whether the caller may see keys, judgements, flags and grades that are not released.
    pub fn is_staff(&self) -> bool {
        matches!(self.role, Role::Admin | Role::Instructor)
    }

    /// Whether a session of the caller's tenant exists, as far as the caller may know.
    pub fn may_see(&self, session: &SessionRef) -> bool {
        (self.role != Role::Learner || self.subject == session.learner_id && !session.preview)
            && self.context.as_ref().is_none_or(|context| *context == session.context_id)
            && self.content.as_ref().is_none_or(|content| *content == session.content_id)
    }

    /// The content that a request may be about: the one that it names, if any, unless the caller is confined.
    pub fn confine_content<'a>(&'a self, asked: Option<&'a str>) -> Result<Option<&'a str>, Status> {
        confine("content_id", self.content.as_deref(), asked)
    }

    pub fn confine_context<'a>(&'a self, asked: Option<&'a str>) -> Result<Option<&'a str>, Status> {
        confine("context_id", self.context.as_deref(), asked)
    }

    pub fn confine_learner<'a>(&'a self, asked: Option<&'a str>) -> Result<Option<&'a str>, Status> {
        confine("learner_id", (self.role == Role::Learner).then_some(&self.subject), asked)
    }

    /// Splits a request into its caller and its message.
    pub fn of<T>(request: tonic::Request<T>) -> Result<(Self, T), Status> {
        let (_, mut extensions, message) = request.into_parts();
        let caller = extensions.remove().ok_or_else(|| Reason::Internal.status("the call has no caller"))?;
        Ok((caller, message))
    }

    /// What the events that this caller causes now have in common: their time, actor and trace.
    pub fn envelope(&self) -> Event {
        Event {
            time: Some(SystemTime::now().into()),
            actor: Some(Actor { subject: self.subject.clone(), role: self.role.as_str().into() }),
            traceparent: self.traceparent.clone(),
            ..Event::default()
        }
    }
}

fn confine<'a>(field: &str, only: Option<&'a str>, asked: Option<&'a str>) -> Result<Option<&'a str>, Status> {
    match (only, asked) {
        (Some(only), Some(asked)) if only != asked => {
            Err(Reason::PermissionDenied.field(field, "is not the one that this token is for"))
        }
        _ => Ok(only.or(asked)),
    }
}

/// Makes a call in this process one of the local admin's, as if it had come through a port with no authentication.
pub fn identify<B>(mut request: http::Request<B>) -> http::Request<B> {
    request.extensions_mut().insert(Caller::local());
    request
}
