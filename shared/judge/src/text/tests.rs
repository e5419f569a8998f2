use std::collections::HashSet;

use super::*;

#[test]
fn a_slip_is_mended_but_one_term_never_becomes_another() {
    let dictionary: HashSet<_> = ["because", "heat", "heart", "different"].map(String::from).into();
    let speller = Speller::new(&dictionary, ["An alkene can absorb heat in meiosis, and evaporates"].into_iter());
    assert_eq!(speller.mend("becuase it evaperates, diferent"), "because it evaporates, different");
    let terms = "alkane adsorb heart mitosis";
    assert_eq!(speller.mend(terms), terms);
}

#[test]
fn a_word_is_filler_only_where_it_means_nothing() {
    assert_eq!(without_filler("Ok so um I think it melts, I guess."), "it melts");
    for meant in ["So that it dissolves well", "Like charges repel", "It falls thanks to gravity", "to please the king"]
    {
        assert_eq!(without_filler(meant), meant);
    }
}

#[test]
fn roles_are_exchanged_only_where_order_matters() {
    let roles = |answer, reference| Reversals::new(&Words::new(answer), &Words::new(reference)).roles;
    assert!(roles("frogs eat the herons", "herons eat frogs") == Roles::Exchanged);
    assert!(roles("it runs from the lake to the hill", "it runs from the hill to the lake") == Roles::Exchanged);
    for (answer, reference) in [
        ("frogs are eaten by herons", "herons eat frogs"),
        ("it runs to the lake from the hill", "it runs from the hill to the lake"),
        ("it needs water and light", "it needs light and water"),
        ("the wire touches the nail", "the nail touches the wire"),
    ] {
        assert!(roles(answer, reference) != Roles::Exchanged, "{answer}");
    }
}

#[test]
fn windows_leave_nothing_out() {
    let text = format!("First. {} {} Last", "word ".repeat(300), "é".repeat(700));
    let windows = windows(&text, 500);
    assert!(windows.iter().all(|window| window.len() <= 500));
    for piece in ["First", "word", "é", "Last"] {
        assert!(windows.concat().matches(piece).count() >= text.matches(piece).count(), "{piece}");
    }
}

#[test]
fn a_reference_divides_at_clauses_and_not_within_lists() {
    assert_eq!(
        claims("Salt and sugar dissolve because water pulls them apart"),
        ["Salt and sugar dissolve.", "Water pulls them apart."]
    );
}
