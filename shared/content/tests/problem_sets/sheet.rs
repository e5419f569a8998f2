//! The table reader on its own, with columns that its caller names.
#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

use meno_content::{Column, Sheet};

const COLUMNS: [Column; 2] = [Column::required("key", &["expected"]), Column::optional("message", &["reply"])];

/// Checks what is made of the first key under the header, or some words of why it is refused.
#[track_caller]
fn check(separator: char, cases: &[(&str, Result<&str, &str>)]) {
    for (rows, expected) in cases {
        let sheet = Sheet::read(format!("key{separator}reply\n{rows}").as_bytes(), &COLUMNS).unwrap();
        let key = sheet.key(sheet.rows.first().unwrap().cell("key").unwrap()).map_err(|doubt| doubt.to_string());
        match expected {
            Ok(expected) => assert_eq!(key.as_deref(), Ok(*expected)),
            Err(words) => assert!(key.as_ref().is_err_and(|doubt| doubt.contains(words)), "{rows} gave {key:?}"),
        }
    }
}

#[test]
fn rows_have_their_lines_and_other_columns_are_kept() {
    let sheet = Sheet::read(b"Pupil,Expected,Reply\n\nAda,2,\"it is \"\"two\"\"\"\nBo,3", &COLUMNS).unwrap();
    assert_eq!(sheet.other_columns, ["Pupil"]);
    let rows: Vec<_> =
        sheet.rows.iter().map(|row| (row.line, &*row.others[0], row.text("key"), row.text("message"))).collect();
    assert_eq!(rows, [(3, "Ada", "2", "it is \"two\""), (4, "Bo", "3", "")]);
}

#[test]
fn a_key_that_a_spreadsheet_changed_is_named() {
    let dates =
        ["2-Jan", "Jan-02", "02. Mrz", "01/02/2024", "1/2/24", "2024-01-02", "02.01.2024", "2024-01-02 00:00:00"];
    check(',', &dates.map(|date| (date, Err("is a date"))));
    check(',', &["#VALUE!", "#DIV/0!", "#N/A", "Err:502"].map(|error| (error, Err("a spreadsheet's error"))));
    check(',', &["1/2", "1 1/2", "2-x", "3-2-1", "4 July 1776"].map(|key| (key, Ok(key))));
    check(',', &[("'2024-01-02", Ok("2024-01-02"))]);
}

#[test]
fn a_comma_or_a_point_is_read_only_where_it_can_mean_one_thing() {
    check(',', &[("\"1,500\"", Ok("1,500")), ("1.500", Ok("1.500")), ("\"2,5\"", Err("a decimal or a list"))]);
    check(
        ';',
        &[
            ("-0,500", Ok("-0.500")),
            ("1.234,5", Ok("1234.5")),
            ("1 234,5", Ok("1234.5")),
            ("2(x + 0,5)", Ok("2(x + 0.5)")),
            ("(3,4)", Ok("(3,4)")),
            ("1,2,3", Ok("1,2,3")),
            ("2, 3", Ok("2, 3")),
            ("1,500", Err("write 1500 for the one, or 1.5000 for the other")),
            ("1.500", Err("whole number or a decimal")),
            ("3.142\n0.5", Ok("3.142")),
        ],
    );
}
