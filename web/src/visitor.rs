//! Who is looking at a page. The API says so, and it is the API that holds them to their role.

use std::sync::Arc;

use axum::extract::{FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderValue, Method};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use meno_proto::v1::{GetCallerRequest, ListSafetyFlagsRequest};
use meno_runtime::{Caller, Limits, Reason, Role};

use crate::api::Api;
use crate::markup::Markup;
use crate::place::{Place, Section};
use crate::{Config, Console, Failure, signin};

#[derive(Clone)]
pub struct Visitor {
    pub api: Api,
    pub caller: Caller,
    pub place: Place,
    /// The safety flags that nobody has acknowledged, which staff are shown on every page.
    pub open_flags: u32,
    console: Arc<Console>,
}

/// A visitor to a page that is only for admins and instructors.
pub struct Staff(pub Visitor);

pub async fn identify(State(console): State<Arc<Console>>, request: Request, next: Next) -> Result<Response, Failure> {
    let (mut parts, body) = request.into_parts();
    let place = Place::of(&parts.uri);
    if let Some(token) = place.get("token").filter(|_| parts.method == Method::GET) {
        return signin::admit(console, &parts, token, &place.with("token", "")).await;
    }
    let mut visitor = Visitor::of(console, &parts, signin::token(&parts.headers)).await?;
    // A learner may be at the keyboard of a laptop that has no tokens.
    if visitor.caller.is_staff() && parts.method == Method::GET && place.section() != Section::Learn {
        let request = ListSafetyFlagsRequest { page_size: 1, ..ListSafetyFlagsRequest::default() };
        let flags = visitor.api.review().list_safety_flags(request).await;
        visitor.open_flags = flags.map_or(0, |flags| flags.get_ref().total_size);
    }
    parts.extensions.insert(visitor.clone());
    let mut response = next.run(Request::from_parts(parts, body)).await.into_response();
    response.extensions_mut().insert(visitor);
    Ok(response)
}

impl Visitor {
    pub async fn of(console: Arc<Console>, parts: &Parts, token: Option<&str>) -> Result<Self, Failure> {
        let authorization = token.and_then(|token| HeaderValue::try_from(format!("Bearer {token}")).ok());
        let api = Api::new(&console.config.peers, authorization.as_ref());
        let named = match api.callers().get_caller(GetCallerRequest {}).await {
            Err(status) if Reason::Unauthenticated.caused(&status) => {
                let problem = token.map(|_| status.message().to_owned());
                return Err(Failure::SignedOut { problem });
            }
            named => named?.into_inner(),
        };
        let role = named.role.parse().map_err(|roles| Reason::NewerData.status(format!("an unknown role: {roles}")))?;
        let caller = Caller::new(&named.tenant_id, role, &named.subject);
        let caller = Caller { context: named.context_id, content: named.content_id, ..caller };
        let visitor = Self { api, caller, place: Place::of(&parts.uri), open_flags: 0, console };
        let Config { args, needs_tokens, .. } = &visitor.console.config;
        match visitor.is_signed_in() {
            false if *needs_tokens => Err(Failure::NoTokens),
            false if !args.is_own_host(&parts.uri, &parts.headers) => Err(Failure::OtherHost),
            _ => Ok(visitor),
        }
    }

    pub fn is_signed_in(&self) -> bool {
        self.caller != Caller::local()
    }

    pub fn is_learner(&self) -> bool {
        self.caller.role == Role::Learner
    }

    /// Whether sessions are the visitor's own. An admin or a platform says whose they are.
    pub fn learns_as_self(&self) -> bool {
        matches!(self.caller.role, Role::Learner | Role::Instructor)
    }

    pub fn markup(&self) -> &Markup {
        &self.console.markup
    }

    pub fn limits(&self) -> &Limits {
        &self.console.config.limits
    }
}

impl<S: Sync> FromRequestParts<S> for Visitor {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Failure> {
        parts.extensions.remove().ok_or(Failure::SignedOut { problem: None })
    }
}

impl<S: Sync> FromRequestParts<S> for Staff {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Failure> {
        let visitor = Visitor::from_request_parts(parts, state).await?;
        if !visitor.caller.is_staff() {
            return Err(Reason::PermissionDenied.status("this page is for instructors").into());
        }
        Ok(Self(visitor))
    }
}
