//! All that this service knows of one session: its assessment stream, folded.

use meno_proto::v1::event::Body;
use meno_proto::v1::{
    Annotation, Appeal, Assessment, Event, ExampleRef, GradeRecorded, GradeReleased, GradeSummary, GradingFailure,
    Mark, Override, Revision, RevisionCause, SafetyFlag, SessionRef,
};
use meno_runtime::Reason;
use tonic::Status;

use crate::grade::{Grade, fit};

#[derive(Debug, Clone, Default)]
pub struct Record {
    pub tenant: String,
    pub session_id: String,
    pub head: u32,
    /// Absent until the stream has an event that knows it.
    pub session: Option<SessionRef>,
    /// Oldest first, as are the other lists.
    pub revisions: Vec<(Revision, Grade)>,
    pub annotations: Vec<Annotation>,
    pub appeals: Vec<Appeal>,
    pub flags: Vec<SafetyFlag>,
    pub examples: Vec<ExampleRef>,
    /// Set while the session is parked.
    pub failure: Option<GradingFailure>,
}

impl Record {
    pub fn new(tenant: &str, session_id: &str) -> Self {
        Self { tenant: tenant.into(), session_id: session_id.into(), ..Self::default() }
    }

    pub fn newest(&self) -> Option<&Grade> {
        self.revisions.last().map(|(_, grade)| grade)
    }

    pub fn newest_released(&self) -> Option<&Assessment> {
        self.revisions.iter().map(|(_, grade)| &grade.assessment).rfind(|assessment| assessment.released)
    }

    pub fn open_appeal(&self) -> Option<&Appeal> {
        self.appeals.last().filter(|appeal| appeal.resolve_time.is_none())
    }

    pub fn evolve(&mut self, event: Event) -> Result<(), Status> {
        let (time, author) = (event.time, event.actor.map(|actor| actor.subject).unwrap_or_default());
        self.head = event.sequence;
        self.session = event.session.or(self.session.take());
        match event.body {
            Some(Body::GradeRecorded(GradeRecorded { assessment, cause, reason, regrade_id, basis })) => {
                let grade = Grade { assessment: assessment.unwrap_or_default(), basis: basis.unwrap_or_default() };
                let Assessment { revision, score, .. } = grade.assessment;
                let step = Revision {
                    revision,
                    cause,
                    score,
                    create_time: time,
                    author,
                    reason,
                    regrade_id,
                    ..Revision::default()
                };
                self.revisions.push((step, grade));
                self.failure = None;
            }
            Some(Body::GradeReleased(_)) => {
                if let Some((step, grade)) = self.revisions.last_mut() {
                    (step.released, step.released_by, grade.assessment.released) = (true, author, true);
                }
            }
            Some(Body::GradeOverridden(overridden)) => self.keep_examples(overridden.change.unwrap_or_default()),
            Some(Body::GradeAnnotated(note)) => self.annotations.push(Annotation {
                text: note.text,
                item_id: note.item_id,
                sequence: note.sequence,
                shared: note.shared,
                author,
                create_time: time,
            }),
            Some(Body::GradeAppealed(appeal)) => self.appeals.push(Appeal {
                revision: appeal.revision,
                reason: appeal.reason,
                item_id: appeal.item_id,
                author,
                create_time: time,
                ..Appeal::default()
            }),
            Some(Body::AppealResolved(resolved)) => {
                if let Some(appeal) = self.appeals.last_mut() {
                    (appeal.reply, appeal.resolved_by, appeal.resolve_time) = (resolved.reply, author, time);
                }
            }
            Some(Body::SafetyFlagListed(listed)) => self.flags.push(SafetyFlag {
                session_id: self.session_id.clone(),
                sequence: listed.sequence,
                session: self.session.clone(),
                learner_name: listed.learner_name,
                raise_time: listed.raise_time,
                ..SafetyFlag::default()
            }),
            Some(Body::SafetyFlagAcknowledged(seen)) => {
                if let Some(flag) = self.flags.iter_mut().find(|flag| flag.sequence == seen.sequence) {
                    (flag.note, flag.acknowledged_by, flag.acknowledge_time) = (seen.note, author, time);
                }
            }
            Some(Body::GradingFailed(failed)) => {
                self.failure = Some(GradingFailure {
                    session_id: self.session_id.clone(),
                    session: self.session.clone(),
                    cause: failed.cause,
                    fail_time: time,
                    retrying: false,
                });
            }
            Some(Body::GradingRetried(_)) => self.failure.iter_mut().for_each(|failure| failure.retrying = true),
            Some(Body::SessionErased(_)) => return Err(meno_runtime::id::no_such_session()),
            _ => return Err(Reason::NewerData.status("a newer version of Meno wrote this grade; try again")),
        }
        Ok(())
    }

    fn keep_examples(&mut self, change: Override) {
        if change.withdraw_earlier {
            self.examples.clear();
        }
        for example in change.examples {
            self.examples.retain(|kept| (kept.sequence, &kept.key_id) != (example.sequence, &example.key_id));
            self.examples.push(example);
        }
    }

    /// The events that make `grade` the next revision.
    pub fn revise(&self, mut grade: Grade, why: Why, release: bool) -> Vec<Body> {
        grade.assessment.revision = self.newest().map_or(1, |newest| newest.assessment.revision + 1);
        grade.assessment.released = release;
        let Grade { assessment, basis } = fit(grade);
        let released = release.then(|| Body::GradeReleased(GradeReleased { assessment: Some(assessment.clone()) }));
        let (cause, reason, regrade_id) = match why {
            Why::SessionEnded => (RevisionCause::SessionEnded, "", ""),
            Why::Override { reason } => (RevisionCause::Override, reason, ""),
            Why::Regrade { reason, regrade_id } => (RevisionCause::Regrade, reason, regrade_id),
        };
        let recorded = Body::GradeRecorded(GradeRecorded {
            assessment: Some(assessment),
            cause: cause.into(),
            reason: reason.into(),
            regrade_id: regrade_id.into(),
            basis: Some(basis),
        });
        [recorded].into_iter().chain(released).collect()
    }

    pub fn summary(&self) -> Option<GradeSummary> {
        let newest = &self.newest()?.assessment;
        let mut concerns: Vec<i32> = newest.concerns.iter().filter(|one| !one.settled).map(|one| one.kind).collect();
        concerns.sort_unstable();
        concerns.dedup();
        Some(GradeSummary {
            session_id: self.session_id.clone(),
            learner_id: newest.learner_id.clone(),
            learner_name: newest.learner_name.clone(),
            content_id: newest.content_id.clone(),
            context_id: newest.context_id.clone(),
            sitting: newest.sitting,
            mode: newest.mode,
            end_reason: newest.end_reason,
            end_time: newest.end_time,
            newest: Some(mark(newest)),
            released: self.newest_released().map(mark),
            appeal_open: self.open_appeal().is_some(),
            concerns,
            disputed: newest.items.iter().any(|item| !item.disputed_question_ids.is_empty()),
            safety_flagged: !self.flags.is_empty(),
        })
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Why<'a> {
    SessionEnded,
    Override { reason: &'a str },
    Regrade { reason: &'a str, regrade_id: &'a str },
}

pub fn is_overridden(assessment: &Assessment) -> bool {
    assessment.override_score.is_some() || assessment.items.iter().any(|item| item.override_score.is_some())
}

fn mark(assessment: &Assessment) -> Mark {
    Mark {
        revision: assessment.revision,
        score: assessment.score,
        letter_grade: assessment.letter_grade.clone(),
        confidence: assessment.confidence,
        overridden: is_overridden(assessment),
    }
}
