use meno_maths::{Bindings, Formula, Locale, Pattern, Statement, expressions_in, restates};

use crate::{check, shown};

#[test]
fn the_maths_is_found_in_a_problems_text() {
    let table = r"
        What is -3 + 5? ¦ -3 + 5
        What's 7 minus 9? ¦ 7 - 9
        Expand $(x+1)(x+2)$. ¦ (x + 1)(x + 2)
        Solve 2x - 3 = 7 for $x$. ¦ 2x - 3 = 7; x
        A box holds 12 pens and I buy 3 boxes for \$4.50. ¦ 12; 3; 4.5
        Work out \(\frac{1}{2} \div \frac{3}{4}\) (show your working). ¦ 1/2 ÷ (3/4)
        Fill in 4 × 6 = ? ¦ 4*6
    ";
    check(table, |[prose]| expressions_in(prose).iter().map(ToString::to_string).collect::<Vec<_>>().join("; "));
}

#[test]
fn typing_the_question_back_is_noticed() {
    let table = r"
        What is -3 + 5? ¦ -3+5 ¦ true
        What is -3 + 5? ¦ (5) + (-3) ¦ true
        What is -3 + 5? ¦ x = -3 + 5 ¦ true
        What is -3 + 5? ¦ -3 + 5 = 2 ¦ false
        What is -3 + 5? ¦ 5 ¦ false
        What is 6 times 7? ¦ 7 x 6 ¦ true
        What is 12 ÷ 4? ¦ 12/4 ¦ true
        What is 1 ÷ 3? ¦ 1/3 ¦ false
        Expand $(x+1)(x+2)$. ¦ (2+x)*(x+1) ¦ true
        Expand $(x+1)(x+2)$. ¦ x^2+3x+2 ¦ false
        Solve 2x = 8. ¦ 8 = 2x ¦ true
        Solve for y: y - 2x = 5 ¦ y = 2x + 5 ¦ false
        Which is larger, 2/3 or 3/4? ¦ 3/4 ¦ false
        Simplify 2x + x. ¦ 3x ¦ false
        Simplify -(x + 1). ¦ -x - 1 ¦ false
        Simplify x - (-3). ¦ x + 3 ¦ false
    ";
    check(table, |[question, answer]| restates(question, answer).to_string());
}

#[test]
fn a_pattern_binds_the_operands_as_written() {
    let table = r"
        a + b ¦ -3 + 5 ¦ a=-3 b=5
        a + b ¦ 5 - 3 ¦ no
        a + b ¦ 1 + 2 + 3 ¦ no
        a + b ¦ 6 ÷ 2 + 1 ¦ no
        a + b ¦ 1/2 + 0.25 ¦ a=1/2 b=1/4
        a - b ¦ 5 - (-3) ¦ a=5 b=-3
        a/b + c/d ¦ -\frac{2}{4} + 1/3 ¦ a=-2 b=4 c=1 d=3
        a/b + c/b ¦ 1/4 + 1/3 ¦ no
        a/b * c/d ¦ 1/2 × 3/4 ¦ a=1 b=2 c=3 d=4
        (a/b) / (c/d) ¦ 1/2 ÷ 3/4 ¦ a=1 b=2 c=3 d=4
        a + b*c ¦ 2 + 3 x 4 ¦ a=2 b=3 c=4
        a + b*c ¦ (2 + 3) × 4 ¦ no
        a^b ¦ -3^2 ¦ no
        a^b ¦ (-3)² ¦ a=-3 b=2
        a*?x + b = c ¦ 2y - 3 = 7 ¦ a=2 b=-3 c=7
        a*?x + b = c ¦ 5 - x = 7 ¦ a=-1 b=5 c=7
        a*?x + b = c ¦ x + 1 = 7 ¦ a=1 b=1 c=7
        a*(?x + b) ¦ -2(n - 4) ¦ a=-2 b=-4
        a*?x + b*?x ¦ 2x + 3y ¦ no
    ";
    check(table, |[pattern, text]| {
        let bindings = Pattern::parse(pattern).unwrap().bind(&Statement::parse(text, Locale::default()).unwrap());
        bindings.map_or("no".into(), |found| {
            found.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(" ")
        })
    });
}

#[test]
fn a_formula_is_exact_where_it_can_be() {
    let bindings = Bindings::from([
        ("a".into(), (-3).into()),
        ("e".into(), 0.into()),
        ("h_plus".into(), "0.001".parse().unwrap()),
    ]);
    let table = r#"
        abs(a) + sign(a) ¦ 2
        -log10(h_plus) ¦ 3
        sqrt(9/4) ¦ 3/2
        12 / 2 / 3/4 ¦ 1/2
        floor(a/2) + ceil(a/2) + round(2.5) ¦ 0
        round(2/3, 2) ¦ 67/100
        min(a, 1, 2) * max(1,200) ¦ -600
        gcd(12, 18) + lcm(4, 6) + mod(a, 5) ¦ 20
        numerator(6/8) + denominator(6/8) + decimal_places(h_plus) ¦ 10
        if(e == 0, 1, a/e) ¦ 1
        a < 0 and not (e > 0 or a == 1) ¦ true
        e != 0 and a/e > 1 ¦ false
        is_integer(a/2) ¦ false
        -5 < a <= -3 ¦ true
        a/e ¦ Undefined
        b ¦ Unbound("b")
        absolute(a) ¦ UnknownFunction("absolute")
        mod(a) ¦ Arguments("mod")
        a and e ¦ NotACondition
        1 + (a < 0) ¦ NotANumber
    "#;
    check(table, |[text]| {
        shown(Formula::parse(text).and_then(|formula| {
            Ok(if formula.is_condition() {
                formula.holds(&bindings)?.to_string()
            } else {
                formula.evaluate(&bindings)?.to_string()
            })
        }))
    });
}
