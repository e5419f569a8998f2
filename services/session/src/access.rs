//! Which sessions a caller may start, see and speak in. Whether their role may make the call at all is settled
//! before it gets here.

use meno_content::Content;
use meno_proto::v1::StartSessionRequest;
use meno_runtime::{Caller, Reason, Role, id};
use tonic::Status;

use crate::state::State;
use crate::{Service, store};

impl Service {
    /// The session as the database has it now, unless it is none of the caller's business.
    pub async fn visible(&self, caller: &Caller, session_id: &str) -> Result<State, Status> {
        let state = self.store.load(&store::stream(&caller.tenant, session_id)?).await?;
        check_visible(caller, &state)?;
        Ok(state)
    }

    /// Holds a learner to their rate when another calls for them. Their own token's calls were counted on the way in.
    pub fn admit(&self, caller: &Caller, learner_id: &str) -> Result<(), Status> {
        if caller.role == Role::Learner { Ok(()) } else { self.rates.admit_learner(&caller.tenant, learner_id) }
    }
}

pub fn check_visible(caller: &Caller, state: &State) -> Result<(), Status> {
    if caller.may_see(&state.setup.reference) { Ok(()) } else { Err(id::no_such_session()) }
}

pub fn check_speaker(caller: &Caller, state: &State) -> Result<(), Status> {
    check_visible(caller, state)?;
    if caller.role == Role::Instructor && !state.setup.reference.preview {
        return Err(Reason::PermissionDenied.status("an instructor may take turns only in a preview session"));
    }
    Ok(())
}

/// Fills in what the caller's token settles, and refuses what it forbids.
pub fn confine(caller: &Caller, mut request: StartSessionRequest) -> Result<StartSessionRequest, Status> {
    request.learner_id = caller.confine_learner(given(&request.learner_id))?.unwrap_or_default().into();
    request.content_id = caller.confine_content(given(&request.content_id))?.unwrap_or_default().into();
    request.context_id = caller.confine_context(given(&request.context_id))?.unwrap_or_default().into();
    request.preview |= caller.role == Role::Instructor;

    // Each of these would give a learner another sitting, or an easier one.
    let not_a_learners = [
        ("context_id", caller.context.is_none() && !request.context_id.is_empty()),
        ("content_version", request.content_version != 0),
        ("time_factor", request.time_factor != 0.0),
        ("preview", request.preview),
    ];
    match not_a_learners.into_iter().find(|(_, is_set)| *is_set && caller.role == Role::Learner) {
        Some((field, _)) => Err(Reason::PermissionDenied.field(field, "is not for a learner to set")),
        None => Ok(request),
    }
}

/// Whether the caller may begin the sitting that follows `sat` earlier ones.
pub fn check_sitting(
    caller: &Caller,
    request: &StartSessionRequest,
    content: &Content,
    sat: u32,
) -> Result<(), Status> {
    let Content::Objective(objective) = content else { return Ok(()) };
    if caller.role == Role::Learner && caller.content.is_none() {
        return Err(Reason::PermissionDenied.status("a learner starts an exam only with a token that names it"));
    }
    let granted = request.preview || request.restart && caller.role != Role::Learner;
    if sat >= objective.sittings && !granted {
        return Err(Reason::NoSittingsLeft.status("this exam has no sitting left; the platform can restart it"));
    }
    Ok(())
}

pub fn given(id: &str) -> Option<&str> {
    Some(id).filter(|id| !id.is_empty())
}
