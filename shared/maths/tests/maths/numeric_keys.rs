use meno_maths::{Error, Form, Locale, NumericKey, Quantity};

use crate::{check, form, shown};

fn judged(key: Result<NumericKey, Error>, answer: &str) -> String {
    shown(key.and_then(|key| Ok(format!("{:?}", key.compare(&Quantity::parse(answer, Locale::default())?)))))
}

fn with_units(table: &str) {
    check(table, |[value, unit, answer]| judged(NumericKey::new(value, unit, "", Form::Any), answer));
}

#[test]
fn only_a_key_without_a_finite_decimal_may_be_rounded() {
    let table = "
        2/3 ¦ 0.667 ¦ Correct
        2/3 ¦ 0.6667 ¦ Correct
        2/3 ¦ 66.7% ¦ Correct
        2/3 ¦ 0.666 ¦ Close
        2/3 ¦ 0.67 ¦ Close
        2/3 ¦ 0.6670 ¦ Close
        2/3 ¦ 667/1000 ¦ Close
        10000/3 ¦ 3330 ¦ Correct
        10000/3 ¦ 3300 ¦ Close
        6001/3000 ¦ 2 ¦ Close
        1/16 ¦ 0.063 ¦ Close
        0.12345 ¦ 0.123 ¦ Close
        pi ¦ 3.14 ¦ Correct
        pi ¦ 22/7 ¦ Close
        sqrt(8) ¦ 2√2 ¦ Correct
        2 ¦ sqrt(2)^2 ¦ Correct
        2 ¦ sqrt(4.000000001) ¦ Close
        2 ¦ (pi*10^20 + 7) - pi*10^20 ¦ TooBig
    ";
    check(table, |[value, answer]| judged(NumericKey::new(value, "", "", Form::Any), answer));
}

#[test]
fn tolerance_and_closeness_include_their_edges() {
    let table = r#"
        1.1 ¦ 0.1 ¦ 1.2 ¦ Correct
        1.1 ¦ ±0.1 ¦ 1 ¦ Correct
        1.1 ¦ 0.1 ¦ 1.2001 ¦ Close
        -50 ¦ 10% ¦ -55 ¦ Correct
        2 m ¦ 5 cm ¦ 2.05 ¦ Correct
        100 ¦ ¦ 120 ¦ Close
        100 ¦ ¦ 120.1 ¦ Incorrect
        1 ¦ ¦ 0.7 ¦ Close
        0.1 ¦ ¦ -0.1 ¦ Incorrect
        1 ¦ -1 ¦ 1 ¦ Tolerance("-1")
    "#;
    check(table, |[value, tolerance, answer]| judged(NumericKey::new(value, "", tolerance, Form::Any), answer));
}

#[test]
fn units_convert_within_their_dimension() {
    with_units(
        r#"
        40 ¦ cm ¦ 0.4 M ¦ Correct
        40 ¦ cm ¦ 40 m ¦ Incorrect
        40 ¦ m ¦ 40 min ¦ Incorrect
        40 ¦ cm ¦ 40 kg ¦ Incorrect
        40 ¦ ¦ 40 kg ¦ Correct
        5 ¦ m^2 ¦ 50000 sq cm ¦ Correct
        5 ¦ m² ¦ 5 metres squared ¦ Correct
        5 ¦ m2 ¦ 5 m ¦ Incorrect
        2 ¦ L ¦ 2000 cm3 ¦ Correct
        63 ¦ inches ¦ 5'3" ¦ Correct
        90 ¦ min ¦ 1 hour and 30 minutes ¦ Correct
        90 ¦ min ¦ one hour and a half ¦ Correct
        30 ¦ min ¦ half an hour ¦ Correct
        10 ¦ m/s ¦ 36 kilometres per hour ¦ Correct
        60 ¦ mph ¦ 60 miles an hour ¦ Correct
        9.8 ¦ m/s^2 ¦ 9.8 m s⁻² ¦ Correct
        100 ¦ °C ¦ 212 degrees Fahrenheit ¦ Correct
        100 ¦ °F ¦ 37.8°C ¦ Correct
        -3 ¦ °C ¦ -3 degrees ¦ Correct
        -3 ¦ degrees ¦ -3 °C ¦ Correct
        -3 ¦ °C ¦ -3 °F ¦ Incorrect
        90 ¦ degrees ¦ pi/2 rad ¦ Correct
        0.001 ¦ M ¦ 1 mmol/L ¦ Correct
        1 ¦ lb ¦ 16 oz ¦ Correct
        1 ¦ cup ¦ 8 oz ¦ Correct
        4.5 ¦ $ ¦ 4 dollars and 50 cents ¦ Correct
        4.5 ¦ £ ¦ 4.50 pounds ¦ Correct
        4.5 ¦ $ ¦ €4.50 ¦ Incorrect
        15 ¦ dollars per hour ¦ $15 an hour ¦ Correct
        15 ¦ dollars per hour ¦ $15 ¦ Correct
        5 ¦ apples ¦ 5 ¦ Correct
        5 ¦ apples ¦ 5 km ¦ Incorrect
        5 kg ¦ cm ¦ 5 ¦ UnitMismatch("cm")
        "#,
    );
}

#[test]
fn a_percentage_is_a_share_unless_the_key_counts_percent() {
    with_units(
        "
        0.5 ¦ ¦ 50% ¦ Correct
        0.5 ¦ ¦ 0.5% ¦ Incorrect
        50 ¦ ¦ 50% ¦ Correct
        50 ¦ % ¦ 50 ¦ Correct
        50 ¦ % ¦ fifty per cent ¦ Correct
        50 ¦ % ¦ 0.5 ¦ WrongForm
        50 ¦ % ¦ 0.5% ¦ Incorrect
        50% ¦ ¦ 50 ¦ Correct
        0.5 ¦ ¦ 50 cents ¦ Correct
        ",
    );
}

#[test]
fn a_right_value_may_be_in_the_wrong_form() {
    let table = "
        LowestTerms ¦ 3/2 ¦ 1 1/2 ¦ Correct
        LowestTerms ¦ -3/2 ¦ (-3)/2 ¦ Correct
        LowestTerms ¦ 3/2 ¦ 1 2/4 ¦ WrongForm
        LowestTerms ¦ 3/2 ¦ six quarters ¦ WrongForm
        LowestTerms ¦ 3/2 ¦ 1.5 ¦ WrongForm
        LowestTerms ¦ 3/2 ¦ 1 + 1/2 ¦ WrongForm
        LowestTerms ¦ 2 ¦ 4/2 ¦ WrongForm
        LowestTerms ¦ 2sqrt(2) ¦ sqrt(8) ¦ WrongForm
        Decimal ¦ 3/8 ¦ .375 ¦ Correct
        Decimal ¦ 3/8 ¦ 3/8 ¦ WrongForm
        Decimal ¦ 3/8 ¦ 37.5% ¦ WrongForm
        Factored ¦ 12 ¦ 2² × 3 ¦ Correct
        Factored ¦ 12 ¦ 4 × 3 ¦ WrongForm
    ";
    check(table, |[name, value, answer]| judged(NumericKey::new(value, "", "", form(name)), answer));
}

#[test]
fn a_known_error_is_in_the_keys_unit_and_has_no_tolerance() {
    let error = NumericKey::new("40", "cm", "5", Form::Any).unwrap().known_error("80").unwrap();
    let table = "
        80 ¦ true
        0.8 m ¦ true
        81 ¦ false
    ";
    check(table, |[answer]| error.matches(&Quantity::parse(answer, Locale::default()).unwrap()).to_string());
}

#[test]
fn a_percent_sign_that_had_to_be_dropped_is_reported() {
    let table = "
        12 ¦ ¦ 12% ¦ true
        12 ¦ ¦ twelve per cent ¦ true
        12 ¦ ¦ 12 ¦ false
        12 ¦ ¦ 13% ¦ false
        12 ¦ ¦ 1200% ¦ false
        0.12 ¦ ¦ 12% ¦ false
        0 ¦ ¦ 0% ¦ false
        12 ¦ % ¦ 12% ¦ false
    ";
    check(table, |[value, unit, answer]| {
        let key = NumericKey::new(value, unit, "", Form::Any).unwrap();
        key.takes_at_face_value(&Quantity::parse(answer, Locale::default()).unwrap()).to_string()
    });
}

#[test]
fn a_unit_counts_though_misspelt_rare_or_set_apart() {
    with_units(
        "
        150 ¦ cm ¦ 150 meeters ¦ Incorrect
        150 ¦ cm ¦ 1.5 metrs ¦ Correct
        150 ¦ cm ¦ 1500 milimeters ¦ Correct
        150 ¦ cm ¦ 150 centimiters ¦ Correct
        150 ¦ cm ¦ 150 (m) ¦ Incorrect
        150 ¦ cm ¦ 1.5 (in metres) ¦ Correct
        150 ¦ cm ¦ 150 in meters ¦ Incorrect
        150 ¦ cm ¦ 150 light years ¦ Incorrect
        150 ¦ cm ¦ 150 light-years ¦ Incorrect
        5 ¦ kg ¦ 5 gramms ¦ Incorrect
        70 ¦ lb ¦ 5 stone ¦ Correct
        100 ¦ °C ¦ 212 degrees farenheit ¦ Correct
        90 ¦ min ¦ an hour and a half ¦ Correct
        80 ¦ min ¦ an hour and 20 minutes ¦ Correct
        150 ¦ cm ¦ a meter and a half ¦ Correct
        ",
    );
}

#[test]
fn letter_case_counts_where_it_tells_units_apart() {
    with_units(
        "
        0.001 ¦ M ¦ 0.001 m ¦ Incorrect
        0.001 M ¦ ¦ 0.001 m ¦ Incorrect
        1 ¦ mM ¦ 1 mm ¦ Incorrect
        0.001 ¦ M ¦ 1 x 10-3 M ¦ Correct
        5 ¦ mL ¦ 5 ml ¦ Correct
        20 ¦ °C ¦ 20 c ¦ Correct
        ",
    );
}
