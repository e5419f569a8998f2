use meno_maths::{Locale, Number, Quantity};

use crate::{check, shown};

fn reads(table: &str) {
    check(table, |[text, tag]| shown(Quantity::parse(text, Locale::from_tag(tag)).map(|read| read.value().friendly())));
}

#[test]
fn digits_are_read_exactly_in_any_notation() {
    reads(
        r"
        .75 ¦ 0.75
        3000. ¦ 3000
        − 7 ¦ -7
        –０.５ ¦ -0.5
        ٣٫٥ ¦ 3.5
        १२ ¦ 12
        9007199254740993 ¦ 9007199254740993
        3 / -4 ¦ -0.75
        -2 1/3 ¦ -7/3
        2⅔ ¦ 8/3
        ³⁄₄ ¦ 0.75
        3/4ths ¦ 0.75
        6.02e3 ¦ 6020
        1.5 x 10^-3 ¦ 0.0015
        1.5×10⁻³ ¦ 0.0015
        5k ¦ 5000
        -$3 ¦ -3
        $-3.50 ¦ -3.5
        $2 million ¦ 2000000
        3/0 ¦ Undefined
        ",
    );
}

#[test]
fn repeating_decimals_are_fractions() {
    reads(
        r"
        0.333... ¦ 1/3
        0.1666… ¦ 1/6
        0.272727... ¦ 3/11
        0.(3) ¦ 1/3
        0.1(6) ¦ 1/6
        1.\overline{27} ¦ 14/11
        0.3̅ ¦ 1/3
        0.6 recurring ¦ 2/3
        0.5(4) ¦ 2
        ",
    );
}

#[test]
fn latex_is_read() {
    reads(
        r"
        $\frac{3}{4}$ ¦ 0.75
        \(-\dfrac12\) ¦ -0.5
        $$\boxed{\frac{-1}{3}}$$ ¦ -1/3
        2\frac{1}{2} ¦ 2.5
        1{,}000 ¦ 1000
        4 \times 10^{2} ¦ 400
        $\$4.50$ ¦ 4.5
        $30^\circ$ ¦ 30
        5\,\text{cm}^2 ¦ 5
        \frac{1.5}{3} ¦ 0.5
        ",
    );
}

#[test]
fn words_are_read() {
    reads(
        "
        Negative Three ¦ -3
        forty-two ¦ 42
        a hundred and six ¦ 106
        nineteen hundred ¦ 1900
        six hundred and four thousand, nine hundred ¦ 604900
        seven and a half ¦ 7.5
        one hundred and three quarters ¦ 100.75
        six and twelve hundredths ¦ 6.12
        three ten-thousandths ¦ 0.0003
        a thirty-second ¦ 0.03125
        two point oh five ¦ 2.05
        point five ¦ 0.5
        one point two billion ¦ 1200000000
        two and a half thousand ¦ 2500
        a quarter of a million ¦ 250000
        half a dozen ¦ 6
        seven out of 8 ¦ 0.875
        2 and 3/4 ¦ 2.75
        4 degrees below zero ¦ -4
        ",
    );
}

#[test]
fn the_locale_decides_what_a_separator_means() {
    reads(
        "
        3.000 ¦ en ¦ 3
        3.000 ¦ de-DE ¦ 3000
        3,000 ¦ de ¦ 3
        1.234,5 ¦ pt_BR ¦ 1234.5
        2.5 ¦ de ¦ 2.5
        0.125 ¦ de ¦ 0.125
        3 000,5 ¦ fr ¦ 3000.5
        3.000 ¦ fr ¦ 3
        3'000.5 ¦ de-CH ¦ 3000.5
        3,000 ¦ es-MX ¦ 3000
        12,34,567 ¦ en-IN ¦ 1234567
        12,34,56 ¦ en-IN ¦ NotANumber
        2,5 ¦ en ¦ NotANumber
        ",
    );
}

#[test]
fn constant_expressions_are_exact_where_they_can_be() {
    reads(
        r"
        -3 + 5 ¦ 2
        -3^2 ¦ -9
        2^3^2 ¦ 512
        3 x 4 ¦ 12
        3 x (-4) ¦ -12
        1/2 ÷ 3/4 ¦ 2/3
        1/2 / 3/4 ¦ 2/3
        8 ÷ 2(2+2) ¦ 16
        three plus five ¦ 8
        (-8)^(1/3) ¦ -2
        \log_2 8 ¦ 3
        sin(30°) ¦ 0.5
        sin(pi) ¦ 0
        sqrt(2)/2 ¦ 0.707107
        2pi cm ¦ 6.28319
        tan(pi/2) ¦ Undefined
        2x ¦ NotANumber
        ",
    );
}

#[test]
fn a_prefix_takes_one_quantity_and_no_more() {
    let table = r"
        -3 + 5 = 2 ¦ -3
        2 in the box ¦ 2
        12 in. long ¦ 12 in
        40 cm because ¦ 40 cm
        2, no wait ¦ 2
        1 2 3 ¦ 1
        3 and 4 ¦ 3
        1.55... no ¦ 1.55
        two hundred and three hundred ¦ two hundred
        two fifth graders ¦ two
        $3 and $4 ¦ $3
        $5$ apples ¦ $5$
        2 pi is it ¦ 2 pi
        2^3 I think ¦ 2^3
        square root of 2 maybe ¦ square root of 2
        2² = 4 ¦ 2²
        7 I'm sure ¦ 7
        5 ft 3 in ¦ 5 ft 3 in
        5 m 3 m ¦ 5 m
        a cat ¦ nothing
        2nd ¦ nothing
        twenty-third ¦ nothing
        tension ¦ nothing
        3/0 ¦ nothing
        2^x ¦ nothing
    ";
    check(table, |[text]| {
        Quantity::read_prefix(text, Locale::default()).map_or("nothing", |(_, used)| &text[..used]).into()
    });
}

#[test]
fn a_number_prints_as_a_reduced_fraction_or_twelve_digits() {
    let table = "
        -0.75 ¦ -3/4
        4/2 ¦ 2
        sqrt(2) ¦ 1.41421356237
        sqrt(2)*sqrt(2) ¦ 2
        pi/1000 ¦ 0.00314159265359
    ";
    check(table, |[text]| shown(text.parse::<Number>()));
}

#[test]
fn a_long_number_word_may_be_misspelt() {
    reads(
        "
        12 hundreths ¦ 0.12
        12 thousend ¦ 12000
        12 bilion ¦ 12000000000
        half a milion ¦ 500000
        a hundered and fiften ¦ 115
        ",
    );
}

#[test]
fn a_function_or_a_flattened_exponent_is_part_of_its_number() {
    let table = "
        log 100 ¦ 2
        log of 100 ¦ 2
        sin 30° ¦ 0.5
        5 factorial ¦ 120
        12! ¦ 12
        root 2 ¦ 1.41421
        3 root 4 ¦ 6
        cube root 8 ¦ 2
        1 x 10-3 ¦ 0.001
        2.5×10−4 ¦ 0.00025
        2 x 10-3 = 17 ¦ 2
        2 x 10 - 3 ¦ 2
    ";
    check(table, |[text]| Quantity::read_prefix(text, Locale::default()).unwrap().0.value().friendly());
}

#[test]
fn an_ordinary_word_is_no_unit_scale_or_function() {
    let table = "
        3 ponds ¦ 3
        3 mules ¦ 3
        3 letters ¦ 3
        3 hundreds ¦ 3
        3 bullion ¦ 3
        3 light bulbs ¦ 3
        3 root beers ¦ 3
        3 tan hats ¦ 3
        3 in week 2 ¦ 3
        3 in second place ¦ 3
        3 (m is the slope) ¦ 3
        an hour ago ¦ nothing
    ";
    check(table, |[text]| {
        Quantity::read_prefix(text, Locale::default()).map_or("nothing", |(_, used)| &text[..used]).into()
    });
}

#[test]
fn a_power_is_one_number_raised_to_another() {
    let table = "
        10^-3 M ¦ true
        -2³ ¦ true
        2^3 + 1 ¦ false
        4^(1/2) ¦ false
        8 ¦ false
    ";
    check(table, |[text]| Quantity::parse(text, Locale::default()).unwrap().is_power().to_string());
}
