//! A report as a CSV file, sent a page at a time.

use axum::body::Body;
use axum::extract::Path;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use futures::{StreamExt, stream};
use meno_proto::v1::{ExportReportRequest, ReportKind};
use tonic::Status;

use super::Class;
use crate::Failure;
use crate::page::Page;
use crate::visitor::Staff;

pub async fn download(Staff(visitor): Staff, Path(report): Path<String>) -> Page {
    let kind = ReportKind::from_str_name(&format!("REPORT_KIND_{}", report.to_ascii_uppercase()));
    let kind = kind.ok_or(Failure::NoSuchPage)?.into();
    let Class { filter, sittings, .. } = Class::of(&visitor);
    let page = move |page_token| {
        let (mut reports, filter) = (visitor.api.reports(), filter.clone());
        async move { reports.export_report(ExportReportRequest { kind, filter, sittings, page_token }).await }
    };
    // The first is fetched here, so that a refusal is a page and not a broken download.
    let first = page(String::new()).await?.into_inner();
    let rest = stream::try_unfold(first.next_page_token, move |token| {
        let next = (!token.is_empty()).then(|| page(token));
        async move {
            let Some(next) = next else { return Ok::<_, Status>(None) };
            let next = next.await?.into_inner();
            Ok(Some((next.csv, next.next_page_token)))
        }
    });
    let headers = [
        (CONTENT_TYPE, "text/csv; charset=utf-8".into()),
        (CONTENT_DISPOSITION, format!("attachment; filename=\"meno-{report}.csv\"")),
    ];
    Ok((headers, Body::from_stream(stream::iter([Ok(first.csv)]).chain(rest))).into_response())
}
