use meno_maths::{ExpressionKey, Form, Locale, Statement};

use crate::{check, form, shown};

fn judged(key: &str, form: Form, answer: &str) -> String {
    let key = ExpressionKey::new(key, form);
    shown(key.and_then(|key| Ok(format!("{:?}", key.compare(&key.parse_answer(answer, Locale::default())?)))))
}

fn judges(table: &str) {
    check(table, |[key, answer]| judged(key, Form::Any, answer));
}

#[test]
fn expressions_are_compared_by_meaning() {
    judges(
        r"
        x^2+2x+1 ¦ (X + 1)² ¦ Correct
        x^2+1 ¦ x squared plus one ¦ Correct
        \frac{2}{3}x ¦ 2/3x ¦ Correct
        0.3x ¦ 0.1x + 0.2x ¦ Correct
        x/3 ¦ 0.333333333333333333x ¦ Incorrect
        u+at ¦ at + u ¦ Correct
        \pi r^2 ¦ pir^2 ¦ Correct
        a_1+a_{2} ¦ a₂ + a1 ¦ Correct
        a_1 ¦ a_2 ¦ Incorrect
        |x| ¦ sqrt(x^2) ¦ Correct
        |x| ¦ x ¦ Incorrect
        |x-500| ¦ 500-x ¦ Incorrect
        |xy| ¦ xy ¦ Incorrect
        |ab| ¦ ab ¦ Incorrect
        |pq| ¦ pq ¦ Incorrect
        ||x|-1| ¦ abs(1-abs(x)) ¦ Correct
        2|x||y| ¦ |2xy| ¦ Correct
        \ln|x| ¦ ln x ¦ Incorrect
        \ln(xy) ¦ ln x + ln y ¦ Correct
        \log_2 x ¦ log(x)/log(2) ¦ Correct
        \log_{2}(x) ¦ log2(x) ¦ Correct
        \sqrt{x-90} ¦ (x-90)^0.5 ¦ Correct
        \sqrt{9-x^2} ¦ sqrt((3-x)(3+x)) ¦ Correct
        \sqrt[3]{x} ¦ x^(1/3) ¦ Correct
        \sqrt{x} ¦ sqrt(-x) ¦ Incorrect
        2^{x+1} ¦ 2*2^x ¦ Correct
        0.5(3)^x ¦ 3^x/2 ¦ Correct
        e^{20x} ¦ e^(20x) + 0.001 ¦ Incorrect
        (-1)^{n+1} ¦ -(-1)^n ¦ Correct
        \sin 2x ¦ 2sinx cosx ¦ Correct
        1 ¦ sin^2 x + cos^2(x) ¦ Correct
        \sin^{-1} x ¦ arcsin(x) ¦ Correct
        (n+1)! ¦ (n+1)*n! ¦ Correct
        3+4i ¦ (2+i)^2 ¦ Correct
        2i ¦ sqrt(-4) ¦ Correct
        f(x+1) ¦ f(1+x) ¦ Correct
        f(a+b) ¦ f(a)+f(b) ¦ Incorrect
        x^{100} ¦ (x^10)^10 ¦ Correct
        ",
    );
}

#[test]
fn an_equation_may_be_rearranged_but_a_solution_must_be_solved() {
    judges(
        r"
        x=4 ¦ 4 ¦ Correct
        x=4 ¦ x is four ¦ Correct
        x=4 ¦ x = 8/2 = 4 ¦ Correct
        x=4 ¦ x = 9/2 = 4 ¦ Incorrect
        x=4 ¦ 2x = 8, x = 4 ¦ Correct
        x=4 ¦ 5, 4 ¦ Incorrect
        x=4 ¦ y = 4 ¦ Incorrect
        \frac{dy}{dx}=2x ¦ dy/dx = 2x ¦ Correct
        y'=2x ¦ 2x = y' ¦ Correct
        x=4 ¦ 2x = 8 ¦ WrongForm
        x=4 ¦ x^2 = 16 ¦ Incorrect
        x=4 ¦ x = x ¦ Incorrect
        x=4 ¦ 0x = 0 ¦ Incorrect
        x=4 ¦ x ¦ Incorrect
        x=1/3 ¦ x = 0.333 ¦ Correct
        2x+2 ¦ 2(x+1) = 2x+2 ¦ Correct
        2x+2 ¦ 2x+1 = 2x+2 ¦ Incorrect
        2x+2 ¦ x = 2x+2 ¦ Incorrect
        y=2x+5 ¦ 4x - 2y + 10 = 0 ¦ Correct
        y=2/x ¦ xy = 2 ¦ WrongForm
        y=x/2+1 ¦ 2y = x + 2 ¦ WrongForm
        y=x+1 ¦ x = y - 1 ¦ WrongForm
        b=P-a ¦ a + b = P ¦ WrongForm
        x^2+y^2=4 ¦ x^2/4 + y^2/4 = 1 ¦ Correct
        x^2+y^2=4 ¦ 4 ¦ Incorrect
        f(x)=2x ¦ y = 2x ¦ Correct
        f(x)=2x ¦ g(x) = 2x ¦ Incorrect
        v(t)=3t ¦ 3t = v(t) ¦ Correct
        f^{-1}(x)=x/2 ¦ f(x) = x/2 ¦ Incorrect
        d=rt ¦ d = r(t) ¦ Correct
        2^3=8 ¦ 8 = 2^3 ¦ Correct
        2^3=8 ¦ 8 = 8 ¦ Incorrect
        ",
    );
}

#[test]
fn lists_and_sets_have_no_order_but_tuples_do() {
    judges(
        r"
        x=3, x=-3 ¦ x = ±3 ¦ Correct
        x=3, x=-3 ¦ x_1 = -3; x_2 = 3 ¦ Correct
        x=3, x=-3 ¦ {-3, 3} ¦ Correct
        x=3, x=-3 ¦ x=+-3 ¦ Correct
        x=3, x=-3 ¦ 3, 3 ¦ Incorrect
        (1,2),(3,4) ¦ (3,4) (1,2) ¦ Correct
        3, -3 ¦ x = 3, y = -3 ¦ Incorrect
        x=4 ¦ x = 4 or x = 5 ¦ Incorrect
        x=\frac{1\pm\sqrt5}{2} ¦ (1-√5)/2, (1+√5)/2 ¦ Correct
        \{1,2,3\} ¦ 3, 2, and 1 ¦ Correct
        \emptyset ¦ no solution ¦ Correct
        \emptyset ¦ 0 ¦ Incorrect
        (1,200) ¦ (1, 200) ¦ Correct
        100, 200 ¦ 200,100 ¦ Correct
        (1,2) ¦ (2, 1) ¦ Incorrect
        (1,2) ¦ y = 2 and x = 1 ¦ Correct
        (1,2) ¦ (x, y) = (1, 2) ¦ Correct
        (1,2) ¦ 1, 2 ¦ WrongForm
        x=1, y=2 ¦ (1, 2) ¦ Correct
        x=1, y=2 ¦ 2, 1 ¦ Incorrect
        x=1, y=2 ¦ x = 2, y = 1 ¦ Incorrect
        x=1, y=2 ¦ x = 2, 1 ¦ Incorrect
        \begin{bmatrix}1&2\\3&4\end{bmatrix} ¦ [[1,2],[3,4]] ¦ Correct
        \begin{bmatrix}1&2\\3&4\end{bmatrix} ¦ [[1,3],[2,4]] ¦ Incorrect
        1:2:3 ¦ 2:4:6 ¦ Correct
        1:2:3 ¦ 1:3:2 ¦ Incorrect
        ",
    );
}

#[test]
fn inequalities_and_intervals_are_parts_of_the_number_line() {
    judges(
        r"
        x>-3 ¦ (-3, ∞) ¦ Correct
        x>-3 ¦ x is greater than -3 ¦ Correct
        x>-3 ¦ {x | x > -3} ¦ Correct
        x>-3 ¦ [-3, inf) ¦ Incorrect
        x>-3 ¦ y > -3 ¦ Incorrect
        x>-3 ¦ -3 ¦ Incorrect
        x>-3 ¦ -2x < 6 ¦ WrongForm
        x>-3 ¦ -2x > 6 ¦ Incorrect
        [1,3) ¦ 3 > x >= 1 ¦ Correct
        [1,3) ¦ x ≥ 1 and x < 3 ¦ Correct
        [1,3) ¦ x ≥ 1 or x < 3 ¦ Incorrect
        [1,3) ¦ x ∈ [1, 2] ∪ (2, 3) ¦ Correct
        [0,\infty) ¦ [0, ∞] ¦ Incorrect
        x\ne2 ¦ (-oo, 2) U (2, oo) ¦ Correct
        x<1 \text{ or } x>3 ¦ x > 3, x < 1 ¦ Correct
        x<1 \text{ or } x>3 ¦ 3 < x < 1 ¦ Incorrect
        (-\infty,\infty) ¦ all real numbers ¦ Correct
        y\le2x+1 ¦ 2x - y >= -1 ¦ Correct
        y\le2x+1 ¦ y < 2x + 1 ¦ Incorrect
        a<x<b ¦ b > x > a ¦ Correct
        ",
    );
}

#[test]
fn a_form_asks_for_the_work_to_be_finished() {
    let table = "
        Expanded ¦ x^2+3x+2 ¦ 2 + 3x + x² ¦ Correct
        Expanded ¦ x^2+3x+2 ¦ x^2 + 2x + x + 2 ¦ WrongForm
        Expanded ¦ x^2+3x+2 ¦ x(x+3) + 2 ¦ WrongForm
        Expanded ¦ x-y-1 ¦ x - (y + 1) ¦ WrongForm
        Expanded ¦ 3x+12 ¦ 3x + 3*4 ¦ WrongForm
        Expanded ¦ y=2x+2 ¦ y = 2(x+1) ¦ WrongForm
        Factored ¦ (x-3)(x+3) ¦ -(3-x)(x+3) ¦ Correct
        Factored ¦ (x-3)(x+3) ¦ 1(x^2-9) ¦ WrongForm
        Factored ¦ (x+1)^2 ¦ (x+1)(1+x) ¦ Correct
        Factored ¦ (x-1)(x+1)(x^2+1) ¦ (x^2-1)(x^2+1) ¦ WrongForm
        Factored ¦ 4(x+3) ¦ 2(2x+6) ¦ WrongForm
        Factored ¦ 2x^2(x+3) ¦ 2x(x^2+3x) ¦ WrongForm
        Factored ¦ 2*2*5*11 ¦ 4*55 ¦ WrongForm
        LowestTerms ¦ (x+1)/2 ¦ (1+x)/2 ¦ Correct
        LowestTerms ¦ (x+1)/2 ¦ (2x+2)/4 ¦ WrongForm
        LowestTerms ¦ x+1 ¦ (x^2-1)/(x-1) ¦ WrongForm
        LowestTerms ¦ x=2/3 ¦ x = 4/6 ¦ WrongForm
        LowestTerms ¦ 2:3 ¦ 4:6 ¦ WrongForm
        Decimal ¦ y=0.5x ¦ y = .5x ¦ Correct
        Decimal ¦ y=0.5x ¦ y = x/2 ¦ WrongForm
    ";
    check(table, |[name, key, answer]| judged(key, form(name), answer));
}

#[test]
fn a_decimal_comma_gives_way_to_a_pair() {
    let table = "
        y=2.5x ¦ y = 2,5x ¦ Correct
        (0.5, 2) ¦ (0,5; 2) ¦ Correct
        (1, 2) ¦ (1,2) ¦ Correct
    ";
    check(table, |[key, answer]| {
        let key = ExpressionKey::new(key, Form::Any).unwrap();
        format!("{:?}", key.compare(&key.parse_answer(answer, Locale::from_tag("de")).unwrap()))
    });
}

#[test]
fn a_bad_key_is_refused_with_its_reason() {
    let table = r#"
        ¦ ¦ it is empty
        x + ¦ it stops short: a value or a closing bracket is missing
        x + 1) ¦ ")" is out of place
        undefined ¦ "undefined" is not maths
        \int x ¦ "\int" is not maths
        x/(2-2) ¦ it has no value, as when dividing by zero
    "#;
    check(table, |[key]| ExpressionKey::new(key, Form::Any).unwrap_err().to_string());
}

#[test]
fn a_prefix_stops_before_words() {
    let table = r"
        x^2 + 3x is my answer ¦ x^2 + 3x
        x = 4 I think ¦ x = 4
        x = 4 i think ¦ x = 4
        x = 4 - it was easy ¦ x = 4
        x = 4 cm ¦ x = 4
        x = 4! ¦ x = 4
        x = 4. Next ¦ x = 4
        3 + i is it ¦ 3 + i
        2x + 1, because ¦ 2x + 1
        2x (after dividing) ¦ 2x
        x = 1 or x = 2 or so ¦ x = 1 or x = 2
        $\boxed{x+1}$ there ¦ $\boxed{x+1}$
        2 cost more ¦ 2
        I think so ¦ nothing
        a dog ¦ nothing
        since ¦ nothing
        pie ¦ nothing
    ";
    check(table, |[text]| {
        Statement::read_prefix(text, Locale::default()).map_or("nothing", |(_, used)| &text[..used]).into()
    });
}

#[test]
fn a_statement_prints_as_plain_text() {
    let table = r"
        \frac{x+1}{2}-3x^{2} ¦ (x + 1)/2 - 3x^2
        5-(-3) ¦ 5 - (-3)
        \left(x-1\right)\left(x+1\right)\le0 ¦ (x - 1)(x + 1) ≤ 0
        [0,\infty) ¦ [0, ∞)
    ";
    check(table, |[text]| shown(Statement::parse(text, Locale::default())));
}

#[test]
fn a_clock_time_is_no_ratio() {
    judges(
        "
        3:45 ¦ 3:45 ¦ Correct
        3:45 ¦ 03:45 ¦ Correct
        3:45 ¦ 1:15 ¦ Incorrect
        2:05 ¦ 4:10 ¦ Incorrect
        3:45 pm ¦ 1:15 pm ¦ Incorrect
        3:4 ¦ 9:12 ¦ Correct
        ",
    );
}

#[test]
fn sets_signs_and_points_count_as_lists() {
    let table = "
        {2, -3} ¦ 2
        x = ±3 ¦ 2
        (2, 3, 4) ¦ 3
        (2, ∞) ¦ 1
        [2, 3] ¦ 1
        no solution ¦ 1
    ";
    check(table, |[text]| Statement::parse(text, Locale::default()).unwrap().item_count().to_string());
}

#[test]
fn a_region_may_have_outward_brackets_bars_or_words() {
    judges(
        "
        x>3 ¦ ]3,∞[ ¦ Correct
        x>3 ¦ [3,∞[ ¦ Incorrect
        (1,3] ¦ ]1; 3] ¦ Correct
        x<1 or x>3 ¦ ]-∞,1[ U ]3,+∞[ ¦ Correct
        x<1 or x>3 ¦ |x-2|>1 ¦ Correct
        x<1 or x>3 ¦ |x-2|>=1 ¦ Incorrect
        x<1 or x>3 ¦ |x-2|<1 ¦ Incorrect
        [1,3] ¦ 2 >= |4-2x| ¦ Correct
        (-1,1) ¦ |x^3|<8 ¦ Incorrect
        x>3 ¦ greater than 3 ¦ Correct
        t>3 ¦ t more than three ¦ Correct
        x>3 ¦ at least 3 ¦ Incorrect
        x>3 ¦ no more than 3 ¦ Incorrect
        [1,3) ¦ at least 1 and less than 3 ¦ Correct
        ",
    );
}

#[test]
fn roots_primes_and_remainders_are_read_as_typed() {
    judges(
        r#"
        x=\sqrt{2} ¦ x = root 2 ¦ Correct
        2x'+1 ¦ 1 + 2x′ ¦ Correct
        2x+1 ¦ 2x'+1 ¦ Incorrect
        y''=2 ¦ y" = 2 ¦ Correct
        7 r 2 ¦ 7 R2 ¦ Correct
        7 r 2 ¦ 7 remainder 2 ¦ Correct
        7 r 2 ¦ 23 ÷ 3 = 7r2 ¦ Correct
        7 r 2 ¦ 2 r 7 ¦ Incorrect
        7 r 2 ¦ 14 r 4 ¦ Incorrect
        7 r 2 ¦ 7 ¦ Incorrect
        "#,
    );
}
