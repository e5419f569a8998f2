//! A session of each mode that reaches every prompt of that mode.

use meno_harness::{Client, Learner};
use meno_proto::v1::{Action, Assessment, Move};

use self::Line::{Press, Right, Say, Wrong};
use super::rig::{self, Source};

#[derive(Debug, Clone, Copy)]
pub enum Line {
    Say(&'static str),
    Press(Action),
    Right,
    Wrong,
}

#[derive(Clone, Copy)]
pub struct Script {
    pub source: Source,
    pub lines: &'static [Line],
    /// Those that it reaches, in alphabetical order.
    pub prompts: &'static [&'static str],
}

pub const TEACH_ME: Script = Script {
    source: rig::LESSON,
    lines: &[
        Press(Action::Hint),
        Press(Action::Hint),
        Say("what does the keeper do all day?"),
        Say("my cat is asleep on the sofa"),
        Wrong,
        Wrong,
        Wrong,
        Wrong,
        Right,
    ],
    prompts: &["answer", "explanation", "extract", "feedback", "hint"],
};

pub const PRACTICE: Script = Script {
    source: rig::PROBLEMS,
    lines: &[
        Say("what does pieces of fruit mean?"),
        Say("my cat is asleep on the sofa"),
        Press(Action::Hint),
        Say("30"),
        Press(Action::Hint),
        Say("57"),
        Say("I just knew it"),
        Say("70"),
        Press(Action::Skip),
    ],
    prompts: &["answer", "explanation", "extract", "feedback", "hint", "scaffold"],
};

pub const EXAM: Script = Script {
    source: rig::EXAM,
    lines: &[
        Say("Hi, yes I'm ready."),
        Say("We get seasons because the planet's axis is tilted as it goes around the Sun."),
        Say("In summer the Sun is high, so its rays strike the ground more directly."),
        Say("my cat is asleep on the sofa"),
        Say("The days also last longer in summer."),
        Say("The two hemispheres have opposite seasons, so Australia has winter during the northern summer."),
        Press(Action::Finish),
    ],
    prompts: &["extract", "probe"],
};

/// What no model may change: each turn's moves, and the score of the whole and of each item.
pub type Course = (Vec<Vec<Move>>, Option<f64>, Vec<Option<f64>>);

impl Line {
    pub async fn play(self, learner: &mut Learner) -> Vec<Move> {
        match self {
            Say(text) => learner.say(text).await,
            Press(action) => learner.press(action).await,
            Right => learner.answer_right().await,
            Wrong => learner.answer_wrong().await,
        }
    }
}

impl Script {
    pub async fn play(self, client: &Client) -> Learner {
        let mut learner = rig::start(client, self.source).await;
        for line in self.lines {
            line.play(&mut learner).await;
        }
        learner
    }
}

pub async fn course(learner: &Learner) -> Course {
    let Assessment { score, items, .. } = learner.assessment().await;
    let moves = learner.replies.iter().map(|reply| reply.moves().collect());
    (moves.collect(), score, items.iter().map(|item| item.score).collect())
}
