//! Problem sets from spreadsheets.

use crate::support::{check_refused, check_warned, choice, number, problem, set};

#[test]
fn an_untidy_sheet_reads_like_a_clean_one() {
    let clean = set("a.csv", "text,correct_answer\n\"Halve 1, exactly\",0.5\nDouble 2,4\n").problems;
    for source in [
        "Question;Answer\nHalve 1, exactly;0,5\nDouble 2;4",
        "QUESTION\tCorrect Answer\r\nHalve 1, exactly\t0.5\r\nDouble 2\t4\r\n",
        "sep=;\nProblem;Key\nHalve 1, exactly;'0.5\nDouble 2;=\"4\"",
        "Week 3,,\n,,\n,Answer (exact),Question,\n\n,0.5, \"Halve 1, exactly\" ,\n,,,\n, 4 ,Double 2,\n",
        "text,answer\n\"Halve 1, exactly\",0.5\n# From another sheet\ntext,answer\nDouble 2,4",
    ] {
        assert_eq!(set("a.csv", source).problems, clean, "for {source}");
    }
}

#[test]
fn a_line_above_the_header_is_the_title() {
    assert_eq!(set("a.tsv", "sep=;\nWeek 3;\ntext;answer\nQ;1").title, "Week 3");
}

#[test]
fn numbered_columns_give_choices_hints_errors_and_steps() {
    let header =
        "Question,Option A,Option B,Answer,Hint 2,Hint 1,Wrong answer,Feedback,Step 1,Step 1 answer,Tags,Points";
    let read = problem("a.csv", &format!("{header}\nWhich?,|x|,x,A,Second,First,B,Signs,Double 2,4,a; b,2"));
    assert_eq!(read.key, choice(&["|x|", "x"], 0));
    assert_eq!((read.hints, read.skills), (vec!["First".into(), "Second".into()], vec!["a".into(), "b".into()]));
    assert_eq!((&*read.known_errors[0].answer, &*read.known_errors[0].feedback), ("x", "Signs"));
    assert_eq!((&read.steps[0].key, read.weight.to_string()), (&number("4", ""), "2".into()));
    assert_eq!(problem("a.csv", "text,choices,answer\nWhich?,red | green,green").key, choice(&["red", "green"], 1));
}

#[test]
fn a_bad_sheet_is_refused_by_line() {
    check_refused(
        "a.csv",
        &[
            ("text,answer\n\"Two\nlines\",1\n\nHalve 1,2-Jan", 5, "is a date"),
            ("text,answer\n#NAME?,2", 2, "took the cell for a formula"),
            ("text,option a,option b,answer\nQ,2-Jan,3-Jan,A", 2, "is a date"),
            ("text,option a,option b,option c,answer\nQ,red,,blue,B", 2, "choice B is empty"),
            ("text;answer\nQ;1,500", 2, "whole number or a decimal"),
            ("text,answer\nAdd 1, 2 and 3,6", 2, "more cells than the header"),
            ("text,answer\n\"Open,1\nQ,2", 2, "never closed"),
            ("text,answer\nQ,(7.25)", 2, "as accountants write it"),
            ("text,answer\nQ,", 2, "no correct_answer"),
            ("text,anwser\nQ,1", 1, "should \"anwser\" be answer?"),
            ("text,answer,tolerence\nQ,1,2", 1, "did you mean tolerance?"),
            ("text,answer,Answer\nQ,1,2", 1, "a second correct_answer column"),
            (&format!("text,answer\n{}", "Q,1\n".repeat(2001)), 2002, "2000 rows"),
            ("text,answer", 1, "no rows"),
            ("What is 1 + 1?,2", 0, "there is no header"),
        ],
    );
}

#[test]
fn what_is_not_read_is_named() {
    check_warned(
        "a.csv",
        &[
            ("text,answer,Difficulty\nQ,1,easy", 1, "left out the column \"Difficulty\""),
            ("id,text,answer\na,Q,1\nb,,", 3, "left out this row"),
            ("text,answer,feedback\nQ,1,Good", 2, "left out feedback"),
        ],
    );
}
