//! What the editor's form holds: typed text, or a file that takes its place.

use std::convert::Infallible;

use axum::extract::Request;
use axum::http::header::CONTENT_TYPE;
use meno_content::{decode, id_from_file_name};
use meno_proto::v1::PublishContentRequest;
use meno_runtime::{Limits, Reason};
use multer::Multipart;

use crate::Failure;
use crate::form::{receive, typed, unreadable};

/// Each extension, and what an author calls it.
pub const FORMATS: [(&str, &str); 7] = [
    ("md", "Lesson in Markdown"),
    ("mdx", "Lesson in MDX"),
    ("yaml", "Problems, exam or pack in YAML"),
    ("json", "Problems, exam or pack in JSON"),
    ("csv", "Problems in CSV"),
    ("tsv", "Problems pasted from a spreadsheet"),
    ("gift", "Problems in Moodle's GIFT"),
];

#[derive(Default)]
pub struct Draft {
    pub name: String,
    /// The name that the last file gave it, which the next file may replace.
    pub files_name: String,
    /// The content's id, and the version that its author opened or last checked against.
    pub seen: String,
    pub format: String,
    pub text: String,
    pub base_url: String,
    /// Of the preview.
    pub page: u32,
    pub publish: bool,
    /// Why the file that was sent is not in `text`.
    pub refused_file: Option<String>,
}

impl Draft {
    pub async fn read(request: Request, limits: &Limits) -> Result<Self, Failure> {
        let (parts, body) = request.into_parts();
        let kind = parts.headers.get(CONTENT_TYPE).and_then(|kind| kind.to_str().ok()).unwrap_or_default();
        let boundary = multer::parse_boundary(kind).map_err(unreadable)?;
        // Room for a file, and for text whose every line break is doubled.
        let body = receive(body, 3 * limits.max_content_bytes + (64 << 10)).await?;
        let body = body.ok_or_else(|| Reason::LimitExceeded.status(too_large(limits)))?;
        let mut fields = Multipart::new(futures::stream::iter([Ok::<_, Infallible>(body)]), boundary);

        let (mut draft, mut file) = (Self::default(), None);
        while let Some(field) = fields.next_field().await.map_err(unreadable)? {
            let (name, file_name) = (field.name().map(str::to_owned), field.file_name().map(str::to_owned));
            let bytes = field.bytes().await.map_err(unreadable)?;
            let text = || typed(&String::from_utf8_lossy(&bytes));
            match name.as_deref() {
                Some("name") => draft.name = text().trim().into(),
                Some("files_name") => draft.files_name = text(),
                Some("seen") => draft.seen = text(),
                Some("format") => draft.format = text(),
                Some("text") => draft.text = text(),
                Some("base_url") => draft.base_url = text().trim().into(),
                Some("page") => draft.page = text().parse().unwrap_or_default(),
                Some("publish") => draft.publish = true,
                Some("file") => file = file_name.filter(|name| !name.is_empty()).map(|name| (name, bytes)),
                _ => {}
            }
        }
        if let Some((file_name, bytes)) = file {
            let taken = if bytes.len() > limits.max_content_bytes {
                Err(too_large(limits))
            } else {
                draft.take(&file_name, &bytes)
            };
            draft.refused_file = taken.err();
        }
        Ok(draft)
    }

    /// Puts a file in the text's place. A name that its author chose is kept, so that the file is its next version.
    pub fn take(&mut self, file_name: &str, bytes: &[u8]) -> Result<(), String> {
        let (stem, extension) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
        let format = match extension.to_ascii_lowercase().as_str() {
            "yml" => "yaml".into(),
            "markdown" => "md".into(),
            known if FORMATS.iter().any(|(format, _)| *format == known) => known.to_owned(),
            _ => {
                let endings = FORMATS.map(|(format, _)| format!(".{format}")).join(", ");
                return Err(format!(
                    "that kind of file cannot be read; save it as one of {endings}, or paste its text"
                ));
            }
        };
        self.text = decode(bytes).map_err(|problem| problem.to_string())?;
        self.format = format;
        if self.name.is_empty() || self.name == self.files_name {
            (self.name, self.files_name) = (stem.into(), stem.into());
        }
        Ok(())
    }

    pub fn request(&self) -> PublishContentRequest {
        let file_name = format!("{}.{}", self.name.replace(['/', '\\'], " "), self.format);
        PublishContentRequest {
            content_id: id_from_file_name(&file_name),
            file_name,
            source: self.text.clone().into_bytes(),
            validate_only: !self.publish,
            base_url: self.base_url.clone(),
            include_outline: !self.publish,
        }
    }

    /// The line of the text that has this number, from 1.
    pub fn line(&self, number: u32) -> &str {
        number.checked_sub(1).and_then(|index| self.text.lines().nth(index as usize)).unwrap_or_default()
    }
}

pub fn too_large(limits: &Limits) -> String {
    let kilobytes = limits.max_content_bytes >> 10;
    format!("that file is over the limit of {kilobytes} KB; split it into smaller files, or raise --max-content-bytes")
}
