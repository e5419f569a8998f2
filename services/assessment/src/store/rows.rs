//! A session's rows in each table, as a pure function of its record.

use meno_eventlog::{Sql, Value};
use meno_proto::v1::event::Body;
use meno_proto::v1::{ItemBasis, ItemResult, Mode, SessionRef};
use prost::Message;

use super::millis;
use crate::grade::{Grade, adjustments};
use crate::record::Record;

/// Keeps a statement well inside both databases' limits on arguments.
const ROWS_PER_STATEMENT: usize = 100;

#[derive(Debug, Clone, Copy)]
pub enum Table {
    Grades,
    Items,
    Troubles,
    Misconceptions,
    Flags,
    Failures,
    Examples,
}

/// The values of a row, after its tenant and session id.
type Row = Vec<Value>;

macro_rules! row {
    ($($value:expr),+ $(,)?) => { vec![$(Value::from($value)),+] };
}

impl Table {
    pub const ALL: [Self; 7] =
        [Self::Grades, Self::Items, Self::Troubles, Self::Misconceptions, Self::Flags, Self::Failures, Self::Examples];

    /// Whether such an event can change this table.
    pub fn follows(self, body: &Body) -> bool {
        match self {
            Self::Grades => true,
            Self::Items | Self::Troubles | Self::Misconceptions => matches!(body, Body::GradeRecorded(_)),
            Self::Flags => matches!(body, Body::SafetyFlagListed(_) | Body::SafetyFlagAcknowledged(_)),
            Self::Failures => matches!(body, Body::GradingFailed(_) | Body::GradingRetried(_) | Body::GradeRecorded(_)),
            Self::Examples => matches!(body, Body::GradeOverridden(_)),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Grades => "grades",
            Self::Items => "items",
            Self::Troubles => "troubles",
            Self::Misconceptions => "misconceptions",
            Self::Flags => "flags",
            Self::Failures => "failures",
            Self::Examples => "examples",
        }
    }

    pub fn delete(self, record: &Record) -> Sql {
        delete(self.name(), record)
    }

    pub fn insert(self, record: &Record) -> Vec<Sql> {
        let session = record.session.clone().unwrap_or_default();
        let of_grade = |rows: fn(&Grade) -> Vec<Row>| record.newest().map(rows).unwrap_or_default();
        let (columns, rows) = match self {
            Self::Grades => (GRADES, grade(record, &session).into_iter().collect()),
            Self::Items => (ITEMS, of_grade(items)),
            Self::Troubles => (TROUBLES, of_grade(troubles)),
            Self::Misconceptions => (MISCONCEPTIONS, of_grade(misconceptions)),
            Self::Flags => (FLAGS, flags(record, &session)),
            Self::Failures => (FAILURES, failure(record, &session)),
            Self::Examples => (EXAMPLES, examples(record, &session)),
        };
        let statement = |rows: &[Row]| {
            let insert = Sql::new("INSERT INTO").text(self.name()).text("(tenant, session_id,").text(columns);
            let separators = std::iter::once(") VALUES").chain(std::iter::repeat(","));
            separators.zip(rows).fold(insert, |sql, (separator, values)| {
                sql.push_list(
                    separator,
                    row![&record.tenant, &record.session_id].into_iter().chain(values.iter().cloned()),
                )
            })
        };
        rows.chunks(ROWS_PER_STATEMENT).map(statement).collect()
    }
}

pub fn delete(table: &'static str, record: &Record) -> Sql {
    Sql::new("DELETE FROM")
        .text(table)
        .push("WHERE tenant =", &record.tenant)
        .push("AND session_id =", &record.session_id)
}

fn whose(session: &SessionRef) -> Row {
    row![&session.content_id, session.context_id.as_bytes(), session.learner_id.as_bytes()]
}

const GRADES: &str = "content_id, context_id, learner_id, learner_name, sitting, content_version, preview, ended_ms, \
    score, confidence, needs_review, queued, appeal_open, ever_released, released_score, summary";

fn grade(record: &Record, session: &SessionRef) -> Option<Row> {
    let (newest, summary) = (&record.newest()?.assessment, record.summary()?);
    let rest = row![
        newest.learner_name.as_bytes(),
        session.sitting,
        session.content_version,
        session.preview,
        millis(newest.end_time),
        newest.score,
        newest.confidence,
        newest.needs_review && !newest.released,
        !session.preview && (!newest.released || summary.appeal_open),
        summary.appeal_open,
        summary.released.is_some(),
        summary.released.as_ref().and_then(|released| released.score),
        summary.encode_to_vec(),
    ];
    Some([whose(session), rest].concat())
}

fn each_item(grade: &Grade) -> impl Iterator<Item = (&ItemResult, &ItemBasis)> {
    grade.assessment.items.iter().zip(&grade.basis.items)
}

const ITEMS: &str = "position, item_id, score, right_first_time, observation, guess_rate, skills";

fn items(grade: &Grade) -> Vec<Row> {
    let is_exam = grade.assessment.mode() == Mode::Proctor;
    let row = |((item, basis), position): ((&ItemResult, &ItemBasis), u32)| {
        let first_time = basis.right_first_time.map(f64::from);
        let attempted = if is_exam { basis.reached || item.earned_score() > 0.0 } else { first_time.is_some() };
        let score = item.override_score.or(item.earned_score.filter(|_| attempted));
        // Later attempts follow a hint, so only the first shows what was known. A faulty item shows nothing.
        let is_sound = adjustments::on_item(&grade.assessment.adjustments, &item.item_id).is_none();
        let observation = item.override_score.or(if is_exam { score } else { first_time }.filter(|_| is_sound));
        let skills = basis.skills.join("\0").into_bytes();
        (basis.reached || score.is_some())
            .then(|| row![position, item.item_id.as_bytes(), score, first_time, observation, basis.guess_rate, skills])
    };
    each_item(grade).zip(0..).filter_map(row).collect()
}

const TROUBLES: &str = "item_id, question_id, question, dispute, ruled, answer";

fn troubles(grade: &Grade) -> Vec<Row> {
    let mut rows = Vec::new();
    for (item, basis) in each_item(grade) {
        let row = |question_id: &str, dispute: bool, answer: &str| {
            let asked = basis.questions.iter().find(|question| question.question_id == question_id);
            let text = asked.map_or("", |question| &question.text);
            let mut rulings = grade.assessment.adjustments.iter().filter(|one| one.item_id == item.item_id);
            let ruled = rulings.any(|one| one.question_id.is_empty() || one.question_id == question_id);
            row![item.item_id.as_bytes(), question_id.as_bytes(), text.as_bytes(), dispute, ruled, answer.as_bytes()]
        };
        rows.extend(item.disputed_question_ids.iter().map(|question_id| row(question_id, true, "")));
        for question in &basis.questions {
            rows.extend(question.wrong_answers.iter().map(|answer| row(&question.question_id, false, answer)));
        }
    }
    rows
}

const MISCONCEPTIONS: &str = "misconception_id, description, fundamental, corrected";

fn misconceptions(grade: &Grade) -> Vec<Row> {
    let shown = grade.assessment.misconceptions.iter();
    shown
        .map(|one| row![one.misconception_id.as_bytes(), one.text.as_bytes(), one.fundamental, one.corrected])
        .collect()
}

const FLAGS: &str = "content_id, context_id, learner_id, sequence, raised_ms, acknowledged, flag";

fn flags(record: &Record, session: &SessionRef) -> Vec<Row> {
    let rest = record.flags.iter().map(|flag| {
        row![flag.sequence, millis(flag.raise_time), flag.acknowledge_time.is_some(), flag.encode_to_vec()]
    });
    rest.map(|rest| [whose(session), rest].concat()).collect()
}

const FAILURES: &str = "content_id, context_id, learner_id, retrying, failure";

fn failure(record: &Record, session: &SessionRef) -> Vec<Row> {
    record.failure.iter().map(|one| [whose(session), row![one.retrying, one.encode_to_vec()]].concat()).collect()
}

const EXAMPLES: &str = "sequence, key_id, content_id, verdict";

fn examples(record: &Record, session: &SessionRef) -> Vec<Row> {
    record
        .examples
        .iter()
        .map(|one| row![one.sequence, one.key_id.as_bytes(), &session.content_id, one.verdict])
        .collect()
}
