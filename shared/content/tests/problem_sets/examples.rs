//! The sets in `examples/` are the first that a new user sees.

use crate::support::{parse, set_of};

#[test]
fn the_examples_have_no_warnings() {
    for (name, source, problems) in [
        ("fractions.yaml", include_str!("../../../../examples/problems/fractions.yaml"), 5),
        ("linear-equations.csv", include_str!("../../../../examples/problems/linear-equations.csv"), 6),
        ("acids.gift", include_str!("../../../../examples/problems/acids.gift"), 6),
    ] {
        let parsed = parse(name, source).unwrap();
        assert_eq!(parsed.warnings, [], "in {name}");
        assert_eq!(set_of(parsed).problems.len(), problems, "in {name}");
    }
}
