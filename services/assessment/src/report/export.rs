//! Reports as CSV that a spreadsheet opens as it stands.

use meno_proto::v1::{
    ExportReportRequest, ExportReportResponse, GradeSummary, ItemStatistics, LearnerMastery, ListGradesRequest,
    ListItemStatisticsRequest, ListMasteryRequest, ListMisconceptionsRequest, MisconceptionStatistics, QuestionCount,
    ReportKind,
};
use meno_runtime::{Caller, Reason};
use tonic::Status;

use crate::Service;

/// Without it, Excel reads the file in the computer's legacy encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

type Row = Vec<String>;

impl Service {
    pub(crate) async fn export(
        &self,
        caller: &Caller,
        request: ExportReportRequest,
    ) -> Result<ExportReportResponse, Status> {
        let (kind, is_first, page_size) = (request.kind(), request.page_token.is_empty(), u32::MAX);
        let ExportReportRequest { filter, sittings, page_token, .. } = request;
        let (header, rows, next_page_token): (&str, Vec<Row>, _) = match kind {
            ReportKind::Grades => {
                let page = self.grades(caller, &ListGradesRequest { filter, sittings, page_size, page_token }).await?;
                (GRADES, page.grades.iter().map(grade).collect(), page.next_page_token)
            }
            ReportKind::Items => {
                let request = ListItemStatisticsRequest { filter, sittings, page_size, page_token };
                let page = self.item_statistics(caller, request).await?;
                (ITEMS, page.items.iter().map(item).collect(), page.next_page_token)
            }
            ReportKind::Misconceptions => {
                let request = ListMisconceptionsRequest { filter, sittings, page_size, page_token };
                let page = self.misconceptions(caller, request).await?;
                (MISCONCEPTIONS, page.misconceptions.iter().map(misconception).collect(), page.next_page_token)
            }
            ReportKind::Mastery => {
                // Each of its rows repeats the learner, so a full page of the list would be too large.
                let page =
                    self.mastery(caller, ListMasteryRequest { filter, sittings, page_size: 10, page_token }).await?;
                (MASTERY, page.learners.iter().flat_map(mastery).collect(), page.next_page_token)
            }
            ReportKind::Unspecified => {
                return Err(Reason::InvalidField.field("kind", "must be grades, items, misconceptions or mastery"));
            }
        };
        let start = if is_first { format!("{BYTE_ORDER_MARK}{header}\r\n") } else { String::new() };
        let csv = write(start, &rows).map_err(|error| Reason::Internal.status(error.to_string()))?;
        Ok(ExportReportResponse { csv, next_page_token })
    }
}

fn write(start: String, rows: &[Row]) -> Result<Vec<u8>, csv::Error> {
    // With every text quoted, a spreadsheet that also splits at semicolons or tabs finds no new cell inside one.
    let mut format = csv::WriterBuilder::new();
    format.terminator(csv::Terminator::CRLF).quote_style(csv::QuoteStyle::NonNumeric);
    let mut writer = format.from_writer(start.into_bytes());
    rows.iter().try_for_each(|row| writer.write_record(row))?;
    Ok(writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// A UUID stays text, as does what starts with a letter and is no truth value or date. All else gets an apostrophe.
fn text(text: &str) -> String {
    if text.parse::<uuid::fmt::Hyphenated>().is_ok() {
        return text.into();
    }
    let text = text.replace('\0', "\u{fffd}");
    let lower = text.trim().to_lowercase();
    let is_date =
        MONTHS.iter().any(|month| lower.starts_with(month)) && lower.ends_with(|last: char| last.is_ascii_digit());
    let is_plain =
        text.chars().next().is_none_or(char::is_alphabetic) && !is_date && !matches!(&*lower, "true" | "false");
    if is_plain { text } else { format!("'{text}") }
}

fn number(number: Option<f64>) -> String {
    number.map(|number| format!("{number:.4}")).unwrap_or_default()
}

fn yes(answer: bool) -> String {
    if answer { "yes" } else { "no" }.into()
}

const GRADES: &str = "content_id,context_id,learner_id,learner_name,sitting,released_score,released_letter,\
    unreleased_score,unreleased_letter,needs_review,appeal_open,overridden,revision,end_reason,end_time,session_id";

/// A score that the learner cannot see yet has columns of its own, so that it cannot be copied by mistake.
fn grade(grade: &GradeSummary) -> Row {
    let unreleased = grade.newest.clone().filter(|newest| Some(newest) != grade.released.as_ref());
    let needs_review = unreleased.is_some() && !grade.concerns.is_empty();
    let newest = grade.newest.clone().or_else(|| grade.released.clone()).unwrap_or_default();
    let (released, unreleased) = (grade.released.clone().unwrap_or_default(), unreleased.unwrap_or_default());
    let ended = grade.end_time.and_then(|time| jiff::Timestamp::from_second(time.seconds).ok());
    vec![
        text(&grade.content_id),
        text(&grade.context_id),
        text(&grade.learner_id),
        text(&grade.learner_name),
        grade.sitting.to_string(),
        number(released.score),
        released.letter_grade,
        number(unreleased.score),
        unreleased.letter_grade,
        yes(needs_review),
        yes(grade.appeal_open),
        yes(newest.overridden),
        newest.revision.to_string(),
        grade.end_reason().as_str_name().trim_start_matches("END_REASON_").to_lowercase(),
        ended.map(|time| time.to_string()).unwrap_or_default(),
        grade.session_id.clone(),
    ]
}

const ITEMS: &str = "content_id,item_id,reached,attempted,difficulty,right_first_time,disputes,\
    wrong_answer_1,sessions_1,wrong_answer_2,sessions_2,wrong_answer_3,sessions_3";

fn item(item: &ItemStatistics) -> Row {
    let wrong =
        |one: Option<&QuestionCount>| one.map(|one| [text(&one.answer), one.sessions.to_string()]).unwrap_or_default();
    let mut row = vec![
        text(&item.content_id),
        text(&item.item_id),
        item.reached.to_string(),
        item.attempted.to_string(),
        number(item.difficulty),
        number(item.right_first_time),
        item.disputes.iter().map(|one| one.sessions).sum::<u32>().to_string(),
    ];
    row.extend((0..3).flat_map(|place| wrong(item.wrong_answers.get(place))));
    row
}

const MISCONCEPTIONS: &str = "content_id,misconception_id,text,fundamental,learners,uncorrected,class_size";

fn misconception(one: &MisconceptionStatistics) -> Row {
    let mut row = vec![text(&one.content_id), text(&one.misconception_id), text(&one.text), yes(one.fundamental)];
    row.extend([one.learners, one.uncorrected, one.class_size].map(|count| count.to_string()));
    row
}

const MASTERY: &str = "learner_id,learner_name,skill,probability,observations,mastered";

fn mastery(learner: &LearnerMastery) -> impl Iterator<Item = Row> {
    learner.skills.iter().map(|one| {
        let (id, name) = (text(&learner.learner_id), text(&learner.learner_name));
        vec![id, name, text(&one.skill), number(Some(one.probability)), one.observations.to_string(), yes(one.mastered)]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_spreadsheet_would_not_keep_as_text_gets_an_apostrophe() {
        for risky in [
            "=1+1", "+1", "-3", "@SUM(A1)", "\t=1", " =1", "\r=1", "＝1", "1/2", "007", ".5", "(4)", "$5", "TRUE",
            "March 3",
        ] {
            assert_eq!(text(risky), format!("'{risky}"));
        }
        for plain in ["", "Ada", "Émile", "李明", "x = 7", "Mary", "truest", "4ee89ca8-405e-4df2-ba84-fe634073ff25"]
        {
            assert_eq!(text(plain), plain);
        }
    }

    #[test]
    fn separators_quotes_and_line_breaks_stay_inside_their_cell() {
        let csv = write(String::new(), &[vec![text("a;=1,\"b\"\nc"), number(Some(0.5))]]).unwrap();
        assert_eq!(csv, b"\"a;=1,\"\"b\"\"\nc\",0.5000\r\n");
    }
}
