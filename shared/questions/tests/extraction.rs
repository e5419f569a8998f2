//! What is asked about a given piece of prose.

use meno_questions::{Difficulty, Origin, Question, extract, extract_at_least, takeaway};

const VOLCANOES: &str = "\
A **crater** is a hollow at the top of a volcano. A **vent** is an opening that lets gases escape. Magma rises because \
it is lighter than solid rock. When the pressure grows too great, the volcano erupts. Ash buries fields and roads. \
Farmers stay near volcanoes because the soil is rich. Geologists use sensors to detect small earthquakes. Lava cools \
into basalt.";

fn shown(question: &Question) -> String {
    format!("{} {} / {}", question.text, question.right, question.wrong)
}

/// `expected` is the question, its right option, a slash and its wrong option.
#[track_caller]
fn asks(markdown: &str, expected: &str) {
    let questions: Vec<_> = extract("", markdown).iter().map(shown).collect();
    assert!(questions.iter().any(|question| question == expected), "{questions:#?}");
}

#[track_caller]
fn never_offers(markdown: &str, words: &str) {
    let questions: Vec<_> = extract("", markdown).iter().map(shown).collect();
    assert!(questions.iter().all(|question| !question.contains(words)), "{questions:#?}");
}

/// The same, for a sentence with its gap written as an underscore.
#[track_caller]
fn leaves_gap(markdown: &str, sentence: &str, options: &str) {
    asks(markdown, &format!("What fills the gap? “{}” {options}", sentence.replace('_', &r"\_".repeat(5))));
}

#[test]
fn a_gap_is_set_against_an_opposite() {
    leaves_gap("Sound travels faster through steel rails.", "Sound travels _ through steel rails.", "faster / slower");
    leaves_gap(
        "Every dictionary key needs an immutable value. Lists stay mutable.",
        "Every dictionary key needs _ value.",
        "an immutable / a mutable",
    );
}

#[test]
fn a_gap_asks_what_is_denied_and_how_many() {
    leaves_gap("Most ferns do not produce flowers.", "Most ferns _ produce flowers.", "do not / do");
    leaves_gap("Frog eggs develop in three stages.", "Frog eggs develop in _ stages.", "three / two");
}

#[test]
fn a_name_in_code_is_set_against_another_of_its_kind() {
    leaves_gap(
        "You can order long lines with the `sort` command. You can find words with the `grep` command.",
        "You can order long lines with the _ command.",
        "`sort` / `grep`",
    );
}

#[test]
fn a_long_sentence_is_cut_to_the_clause_that_stands_alone() {
    leaves_gap(
        "We tried this above, but dark roofs grow hotter in sunlight, as the photo shows.",
        "Dark roofs grow _ in sunlight.",
        "hotter / colder",
    );
}

#[test]
fn orders_plans_and_examples_give_no_trusted_gap() {
    for markdown in [
        "Try a larger brush on the outer wall of the shed.",
        "We will see faster ways of sorting cards.",
        "The `total2` variable holds a larger price than `x`.",
        "Those tools work faster on wet clay.",
    ] {
        assert_eq!(extract("", markdown), [], "{markdown}");
    }
}

#[test]
fn a_definition_is_set_against_another_term() {
    asks(
        "A **glacier** is a slow river of ice. A **moraine** is a ridge of loose stones.",
        "What is the name for a slow river of ice? A glacier / A moraine",
    );
    asks(
        "A word that names a thing is called a noun. A word that shows an action is called a verb.",
        "What is the name for a word that shows an action? A verb / A noun",
    );
}

#[test]
fn a_name_given_afterwards_belongs_to_the_sentence_before() {
    asks(
        "Warm air rises above cold air. This is called **convection**. **Radiation** travels through space.",
        "Which term goes with the idea “Warm air rises above cold air”? Convection / Radiation",
    );
}

#[test]
fn a_reason_becomes_a_why_question() {
    asks(
        "Owls hunt at night because mice leave their nests at dusk. Frogs need ponds because tadpoles breathe through gills.",
        "Why do owls hunt at night? Because mice leave their nests at dusk / Because tadpoles breathe through gills",
    );
    asks(
        "The harvest failed, so bread became scarce. The king raised taxes on salt.",
        "Why did bread become scarce? Because the harvest failed / Because the king raised taxes on salt",
    );
    asks(
        "Camels survive in deserts. This is because they store fat in their humps. Seals keep warm with thick blubber.",
        "Why do camels survive in deserts? Because they store fat in their humps / Because they keep warm with thick blubber",
    );
}

#[test]
fn a_condition_becomes_a_question_on_what_happens() {
    asks(
        "When a fuse melts, the current stops. If a wire gets wet, sparks jump across the gap.",
        "What happens if a wire gets wet? Sparks jump across the gap / The current stops",
    );
}

#[test]
fn a_purpose_and_a_means_are_asked_for() {
    asks(
        "Sailors used stars to find their way. Traders built canals to move grain.",
        "What did sailors use stars for? To find their way / To build canals to move grain",
    );
    asks(
        "Cats cool down by licking their fur. Dogs mark paths by leaving a scent.",
        "How do cats cool down? By licking their fur / By leaving a scent",
    );
}

#[test]
fn a_contrast_in_the_text_supplies_the_wrong_option() {
    asks("Oak is harder than pine.", "Which of these is harder? Oak / Pine");
    asks("Unlike reptiles, birds have feathers.", "Which of these have feathers? Birds / Reptiles");
    asks("Bats use sound rather than light.", "What do bats use? Sound / Light");
}

#[test]
fn counts_and_dates_are_set_against_their_own_kind() {
    asks("An insect has six legs. A spider has eight legs.", "How many legs does an insect have? Six / Eight");
    asks("The bridge opened in 1894. The tunnel closed in 1921.", "When did the bridge open? In 1894 / In 1921");
}

#[test]
fn lists_and_tables_are_asked_by_their_terms() {
    asks(
        "- **Tempo**: the speed of the beat\n- **Pitch**: how high a note sounds",
        "What is the name for the speed of the beat? Tempo / Pitch",
    );
    asks("| Metal | Symbol |\n|---|---|\n| Iron | Fe |\n| Gold | Au |", "Which goes with Iron under “Symbol”? Fe / Au");
}

#[test]
fn code_and_maths_stay_whole() {
    asks(
        "`git add` stages your changes. `git log` shows the history of commits.",
        "Which of these shows the history of commits? `git log` / `git add`",
    );
    asks(
        "For small angles, $\\sin x$ is smaller than $\\tan x$.",
        "For small angles, which of these is smaller? $\\sin x$ / $\\tan x$",
    );
}

#[test]
fn a_wrong_predicate_agrees_with_its_new_subject() {
    asks(
        "**Kidneys** remove liquid waste. A **lung** supplies fresh oxygen.",
        "What does a lung do? It supplies fresh oxygen / It removes liquid waste",
    );
}

#[test]
fn a_pronoun_is_resolved_and_its_support_names_the_subject() {
    let questions =
        extract_at_least("", "Beavers are busy. They build dams across streams. Otters catch fish in rivers.", 3);
    let dams = questions.iter().find(|question| question.support.contains("dams")).unwrap();
    assert!(shown(dams).to_lowercase().contains("beavers"));
    assert_eq!(dams.support, "Beavers are busy. They build dams across streams.");
}

#[test]
fn what_leans_on_other_text_is_not_asked() {
    never_offers("This melts the ice quickly. Salt lowers the freezing point. Sand gives tyres grip.", "melt");
    never_offers("Figure 2 shows the parts of a flower. Petals attract insects. Sepals protect the bud.", "Figure");
    never_offers("Imagine a shop. The baker sells warm rolls.\n\nBanks lend money. Firms hire workers.", "baker sell");
}

#[test]
fn a_wrong_option_is_never_another_truth() {
    never_offers("Trees give shade in summer. Trees shelter birds from wind.", "They");
    never_offers(
        "Metals such as copper are useful. Copper carries electric current. Metals melt in furnaces.",
        "Copper / ",
    );
}

#[test]
fn each_question_rests_on_its_own_sentence_and_one_is_direct() {
    let questions = extract("Volcanoes", VOLCANOES);
    assert!((3..=6).contains(&questions.len()), "{questions:#?}");
    for (index, question) in questions.iter().enumerate() {
        assert_eq!(question.origin, Origin::Extracted);
        assert!(questions[..index].iter().all(|earlier| earlier.support != question.support), "{questions:#?}");
    }
    assert!(questions.iter().any(|question| question.difficulty == Difficulty::Direct));
}

#[test]
fn two_facts_are_set_against_each_other_only_once() {
    let questions = extract("", "A **glacier** is a slow river of ice. A **moraine** is a ridge of loose stones.");
    let names_both = |question: &&Question| ["glacier", "moraine"].iter().all(|term| shown(question).contains(term));
    assert_eq!(questions.iter().filter(names_both).count(), 1, "{questions:#?}");
}

#[test]
fn a_hint_is_on_the_subject_and_names_neither_option() {
    let questions = extract("", "Granite is harder than chalk. A harder stone takes longer to carve.");
    let question = questions.iter().find(|question| question.right == "Granite").unwrap();
    assert_eq!(question.hint.as_deref(), Some("A harder stone takes longer to carve."));
    assert_eq!(question.passage, None);
}

#[test]
fn a_few_plain_sentences_give_three_questions_in_any_language() {
    for markdown in [
        "Frogs lay eggs in ponds. Tadpoles hatch from the eggs. A tadpole has a long tail.",
        "Red is a warm colour. Blue is a cool colour. You can mix them to make purple.",
        "Die Sonne erwärmt das Wasser. Der Dampf steigt nach oben. Aus den Wolken fällt Regen.",
        "太阳使海水变热。水汽升到天空。云里落下雨水。",
    ] {
        assert_eq!(extract_at_least("", markdown, 3).len(), 3, "{markdown}");
    }
}

#[test]
fn only_english_is_parsed_and_nothing_comes_of_nothing() {
    assert_eq!(extract("", "El sol calienta el agua. Las nubes traen la lluvia a los campos."), []);
    assert_eq!(extract_at_least("", "```\nlet x = 1;\n```\n\n![A map](map.png)", 3), []);
}

#[test]
fn the_takeaway_is_a_whole_sentence_on_the_title_or_else_the_title() {
    for (title, markdown, expected) in [
        ("The crater", VOLCANOES, "A crater is a hollow at the top of a volcano."),
        ("Tides", "Look at the sea. However, tides follow the pull of the Moon.", "Tides follow the pull of the Moon."),
        ("Leaves", "(a) Leaves are seen through a lens. Try holding leaves up to bright light.", "Leaves"),
        ("The * key", "It does this, as shown below:", "The * key"),
        ("$5 coins", "", r"\$5 coins"),
    ] {
        assert_eq!(takeaway(title, markdown), expected);
    }
}
