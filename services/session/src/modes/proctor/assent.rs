//! Finishing an exam cannot be undone, so only a plain "yes" does it.

const WORDS: &str = include_str!("assent.txt");

pub fn is_plain(message: &str) -> bool {
    let mut lists = WORDS.lines().filter(|line| !line.starts_with('#'));
    let (assents, courtesies) = (lists.next().unwrap_or_default(), lists.next().unwrap_or_default());
    let has = |list: &str, word: &str| list.split(' ').any(|listed| listed == word);

    let message = message.to_lowercase().replace(['\'', '’'], "");
    let words = || message.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    !message.contains('?')
        && words().any(|word| has(assents, word))
        && words().all(|word| has(assents, word) || has(courtesies, word))
}
