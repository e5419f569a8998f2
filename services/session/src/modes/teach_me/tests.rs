//! Given these turns, when the learner does this, then that is decided.

use meno_content::{Chunk, Content, Rules};
use meno_proto::v1::{Intent, Judgement, Reply, SessionResumed, Verdict};
use meno_questions::Question;
use meno_runtime::TenantSettings;

use super::Reading::{Dispute, Distress, Empty, Finish, Help, OffTopic, Repeat, Right, Skip, Stop, Unclear, Undecided};
use super::*;

const WRONG: Reading = Reading::Wrong(Fault::Other);
const HINT: Move = Move::Hint(Clue::OfPrompt, Trouble::AskedForHelp);
const CONFIRM: Move = Move::Confirm(Confirmed::Answer);
const RETRY: Move = Move::Retry(Fault::Other);

fn turn(reading: Reading, text: &str) -> Input<'_> {
    Input::Turn(Turn { reading, text, value: "", past_the_step: false, heard: None })
}

struct Conversation {
    lesson: Lesson,
    settings: TenantSettings,
    mode: TeachMe,
}

/// A lesson with these numbers of questions in its chunks. The second question of the first chunk is "0b".
fn lesson(questions: &[usize]) -> Conversation {
    let chunk = |(index, &count): (usize, &usize)| Chunk {
        id: index.to_string(),
        title: String::new(),
        text: String::new(),
        takeaway: String::new(),
        questions: ('a'..='z')
            .take(count)
            .map(|letter| Question {
                id: format!("{index}{letter}"),
                ..Question::authored("Why?".into(), "This".into(), "That".into(), "")
            })
            .collect(),
    };
    let chunks = questions.iter().enumerate().map(chunk).collect();
    let lesson = Lesson { title: String::new(), age_group: None, rules: Rules::default(), chunks };
    let mut conversation = Conversation { lesson, settings: TenantSettings::default(), mode: TeachMe::default() };
    conversation.when(Input::Start { restarted: false });
    conversation
}

impl Conversation {
    fn given(mut self, turns: &[Reading]) -> Self {
        for &reading in turns {
            self.says(reading);
        }
        self
    }

    fn says(&mut self, reading: Reading) -> Decision {
        self.when(turn(reading, ""))
    }

    /// Decides, and then evolves from the event that would record the decision.
    fn when(&mut self, input: Input) -> Decision {
        let content = Content::Lesson(self.lesson.clone());
        let decide = |question_left| {
            let context = Context { content: &content, settings: &self.settings, question_left };
            self.mode.decide(&self.lesson, context, input)
        };
        let mut decision = decide(true);
        let mut opened = None;
        if let Then::Ask(ask) = &decision.then {
            let ids = self.lesson.chunks[ask.item].questions.iter().map(|question| &question.id);
            match ids.filter(|id| !ask.spent.contains(id)).min_by_key(|id| ask.shown.contains(id)) {
                Some(id) => opened = Some(OpenPrompt { question_id: id.clone(), ..OpenPrompt::default() }),
                None => decision = decide(false),
            }
        }
        let body = match input {
            Input::Turn(Turn { reading, .. }) => Body::TurnTaken(TurnTaken {
                question_id: self.mode.open.clone(),
                judgement: (reading == Undecided).then(|| Judgement {
                    intent: Intent::Answer.into(),
                    verdict: Verdict::Undecided.into(),
                    ..Judgement::default()
                }),
                reply: Some(Reply {
                    moves: decision.moves.iter().map(|&made| v1::Move::from(made).into()).collect(),
                    ..Reply::default()
                }),
                misses: self.mode.misses + u32::from(decision.miss),
                resolution: decision.resolution.unwrap_or_default().into(),
                opened,
                ..TurnTaken::default()
            }),
            _ => Body::SessionResumed(SessionResumed { opened, ..SessionResumed::default() }),
        };
        self.mode.evolve(&body);
        decision
    }
}

fn ask(item: usize, spent: &[&str], shown: &[&str], ease: Ease) -> Then {
    let ids = |ids: &[&str]| ids.iter().map(|&id| id.into()).collect();
    Then::Ask(Ask { item, spent: ids(spent), shown: ids(shown), ease })
}

#[test]
fn a_right_answer_is_confirmed_and_the_next_chunk_introduced() {
    let decision = lesson(&[3, 2]).says(Right);
    assert_eq!(decision.moves, [CONFIRM, Move::Introduce { item: 1 }]);
    assert_eq!(decision.then, ask(1, &[], &[], Ease::AsWritten));
    assert_eq!((decision.resolution, decision.miss), (Some(Resolution::Solved), false));
}

#[test]
fn each_miss_gets_a_new_and_easier_question() {
    let mut conversation = lesson(&[3, 3]);
    assert_eq!(conversation.says(WRONG), Decision::new([RETRY], ask(0, &["0a"], &["0a"], Ease::Hinted)).with_miss());
    assert_eq!(
        conversation.says(WRONG),
        Decision::new([RETRY], ask(0, &["0a", "0b"], &["0a", "0b"], Ease::Direct)).with_miss()
    );
}

#[test]
fn the_third_miss_reveals_and_the_next_chunk_starts_with_no_misses() {
    let mut conversation = lesson(&[5, 3]).given(&[WRONG, WRONG]);
    let decision = conversation.says(WRONG);
    assert_eq!(decision.moves, [Move::Reveal(Trouble::Missed), Move::Introduce { item: 1 }]);
    assert_eq!((decision.resolution, decision.miss), (Some(Resolution::Revealed), true));
    assert_eq!(conversation.mode.progress(), Progress { item: 1, misses: 0, hints_given: 0 });
}

#[test]
fn a_miss_with_no_question_left_reveals() {
    assert_eq!(lesson(&[2, 3]).given(&[WRONG]).says(WRONG).resolution, Some(Resolution::Revealed));
}

#[test]
fn a_lesson_sets_its_own_number_of_attempts() {
    let mut conversation = lesson(&[3, 3]);
    conversation.lesson.rules.attempt_scores = vec![1.0];
    assert_eq!(conversation.says(WRONG).resolution, Some(Resolution::Revealed));
}

#[test]
fn the_last_chunk_is_taught_like_any_other_and_only_a_right_answer_is_confirmed() {
    for (before, last, verdict) in [
        (&[Right][..], Right, CONFIRM),
        (&[Right], Skip, Move::Reveal(Trouble::Skipped)),
        (&[Right, WRONG, WRONG], WRONG, Move::Reveal(Trouble::Missed)),
    ] {
        let decision = lesson(&[3, 3]).given(before).says(last);
        assert_eq!(
            decision.moves,
            [verdict, Move::Complete(Summary { settled: 2, solved: 1 + u32::from(last == Right) })]
        );
        assert_eq!(decision.then, Then::End(EndReason::Completed));
    }
}

#[test]
fn only_an_answer_costs_an_attempt() {
    for (reading, reply, then) in [
        (Empty, Move::Redirect(Detour::Empty), Then::AskAgain),
        (OffTopic, Move::Redirect(Detour::OffTopic), Then::AskAgain),
        (Help, HINT, Then::AskAgain),
        (Dispute, Move::Reassure(Clue::OfPrompt), Then::AskAgain),
        (Unclear, Move::Clarify, Then::AskAgain),
        (Undecided, Move::Clarify, Then::AskAgain),
        (Reading::Question, Move::Explain, Then::AskAgain),
        (Repeat, Move::Repeat, Then::AskAgain),
        (Stop, Move::Pause, Then::Wait),
        (Distress, Move::Support, Then::Wait),
    ] {
        assert_eq!(lesson(&[3]).says(reading), Decision::new([reply], then), "{reading:?}");
    }
}

#[test]
fn a_long_message_is_redirected_unless_it_holds_an_answer_or_distress() {
    let reply = |reading, message_chars| lesson(&[3]).when(turn(reading, &"é".repeat(message_chars))).moves[0];
    assert_eq!(reply(Help, 200), HINT);
    assert_eq!(reply(Help, 201), Move::Redirect(Detour::TooLong));
    assert_eq!(reply(Skip, 201), Move::Redirect(Detour::TooLong));
    assert_eq!(reply(Right, 201), CONFIRM);
    assert_eq!(reply(Distress, 201), Move::Support);
}

#[test]
fn a_second_undecided_answer_in_a_row_is_a_call_for_help() {
    assert_eq!(lesson(&[3]).given(&[Undecided]).says(Undecided).moves, [HINT]);
    assert_eq!(lesson(&[3]).given(&[Undecided, Repeat]).says(Undecided).moves, [Move::Clarify]);
}

#[test]
fn a_hint_that_was_already_given_is_not_given_again() {
    for before in [Help, Dispute, WRONG] {
        assert_eq!(lesson(&[3, 3]).given(&[before]).says(Help).moves, [Move::Hint(Clue::Spent, Trouble::AskedForHelp)]);
    }
    assert_eq!(lesson(&[3, 3]).given(&[Help, Right]).says(Help).moves, [HINT]);
}

#[test]
fn a_question_goes_to_the_hosts_ask_me_where_it_has_one() {
    let mut conversation = lesson(&[3]);
    conversation.settings.ask_me = Some("Ask Me".into());
    assert_eq!(conversation.says(Reading::Question).moves, [Move::Redirect(Detour::AskMe)]);
}

#[test]
fn returning_gives_a_fresh_question_while_one_is_left_and_keeps_the_attempts() {
    let mut conversation = lesson(&[3]).given(&[WRONG]);
    assert_eq!(
        conversation.when(Input::Resume),
        Decision::new([Move::Resume], ask(0, &["0a", "0b"], &[], Ease::Hinted))
    );
    assert_eq!(conversation.when(Input::Resume), Decision::new([Move::Resume], Then::AskAgain));
    assert_eq!(conversation.mode.progress().misses, 1);
}

#[test]
fn returning_does_not_use_up_the_questions_that_retries_need() {
    let mut conversation = lesson(&[3]);
    conversation.when(Input::Resume);
    conversation.when(Input::Resume);
    assert_eq!(conversation.says(WRONG).then, ask(0, &["0c"], &["0a", "0b", "0c"], Ease::Hinted));
    assert_eq!(conversation.says(WRONG).then, ask(0, &["0c", "0a"], &["0a", "0b", "0c", "0a"], Ease::Direct));
}

#[test]
fn finishing_early_sums_up_only_the_settled_chunks() {
    let mut conversation = lesson(&[3, 3, 3]).given(&[Right]);
    let finished =
        Decision::new([Move::Complete(Summary { settled: 1, solved: 1 })], Then::End(EndReason::FinishedEarly));
    assert_eq!(conversation.says(Finish), finished);
    assert_eq!(conversation.when(Input::Revisit).moves, [Move::Recap(Summary { settled: 1, solved: 1 })]);
}
