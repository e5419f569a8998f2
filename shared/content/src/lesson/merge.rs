//! Joins each draft that is too thin to teach to a neighbour, so that nothing is lost.

use super::draft::{Draft, Size};
use super::limits::{MAX_CHUNK_BYTES, MAX_CHUNK_CHARS, MIN_PROSE_CHARS, max_merged_words, max_rescued_words};

/// The worse a draft's lack, the larger the chunk that may come of curing it.
pub fn thin_drafts(drafts: Vec<Draft>, chunk_words: usize) -> Vec<Draft> {
    let fits = |size: Size| size.chars <= MAX_CHUNK_CHARS;
    let reads_well = |size: Size| fits(size) && size.words <= max_merged_words(chunk_words);
    // A whole lesson in one chunk is worse than a weak question.
    let lesson_words = drafts.iter().map(|draft| draft.size().words).sum();
    let is_bearable =
        |size: Size| fits(size) && size.words <= max_rescued_words(chunk_words) && size.words < lesson_words;

    let drafts = join(drafts, |draft| draft.size().prose_chars < MIN_PROSE_CHARS, fits);
    let drafts = join(drafts, |draft| !draft.has_enough_questions(), reads_well);
    // Scraps go first, while their neighbours still have room.
    let drafts = join(drafts, |draft| draft.size().words < chunk_words && !draft.has_enough_questions(), is_bearable);
    let drafts = join(drafts, |draft| !draft.has_enough_questions(), is_bearable);
    let drafts = join(drafts, |draft| !draft.has_a_question(), fits);
    join(drafts, |draft| !draft.has_a_question(), |size| size.bytes <= MAX_CHUNK_BYTES)
}

/// A thin draft goes to the neighbour with the closer tie, or else to one that is thin too, or else to the smaller.
fn join(drafts: Vec<Draft>, is_thin: impl Fn(&Draft) -> bool, fits: impl Fn(Size) -> bool) -> Vec<Draft> {
    let mut done: Vec<Draft> = Vec::new();
    let mut rest = drafts.into_iter().peekable();
    while let Some(mut draft) = rest.next() {
        let mut checks = Checks::default();
        while !checks.is_due(&draft) || is_thin(&draft) {
            let has_room = |neighbour: &&Draft| fits(neighbour.size() + draft.size());
            let back = done.last().filter(has_room).map(|previous| (draft.seam(), true, previous.size().words));
            let forward = rest.peek().filter(has_room).map(|next| (next.seam(), !is_thin(next), next.size().words));
            let goes_back = back.is_some_and(|back| forward.is_none_or(|forward| back <= forward));
            if let Some(previous) = done.pop_if(|_| goes_back) {
                draft = previous.followed_by(draft);
            } else if let Some(next) = rest.next_if(|_| forward.is_some()) {
                draft = draft.followed_by(next);
            } else {
                break;
            }
        }
        done.push(draft);
    }
    done
}

/// Looking for questions after each of very many tiny merges would read the same text dozens of times. So after the
/// first few checks, a draft is checked again only once it has grown by half.
#[derive(Default)]
struct Checks {
    made: usize,
    prose_chars_at_last: usize,
}

impl Checks {
    const FIRST_FEW: usize = 5;

    fn is_due(&mut self, draft: &Draft) -> bool {
        let prose_chars = draft.size().prose_chars;
        let is_due = self.made < Self::FIRST_FEW || prose_chars >= self.prose_chars_at_last * 3 / 2;
        if is_due {
            *self = Self { made: self.made + 1, prose_chars_at_last: prose_chars };
        }
        is_due
    }
}
