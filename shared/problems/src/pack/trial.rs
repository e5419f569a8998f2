//! Running a pack's own tests.

use meno_maths::Form;

use super::{Mistake, Pack, format::Test};
use crate::{
    Key, KnownError,
    key::Expected,
    names::{excerpt, unknown},
};

/// What a test expects where no shape should fit, or no error be named.
const NONE: &str = "none";

pub fn failures(pack: &Pack, test: &Test) -> Vec<Mistake> {
    let infer = |answer: &str| Key::infer(answer, "", "", Form::Any, pack.validator);
    let key = match infer(&test.answer.text) {
        Ok(key) => key,
        Err(why) => return vec![test.answer.mistake(why.to_string())],
    };
    let errors = pack.errors(&test.text.text, &key);
    let misnamed = test.errors.iter().filter_map(|(answer, wanted)| {
        let given = match infer(answer) {
            Ok(given) => Expected::of(&given),
            Err(why) => return Some(wanted.mistake(why.to_string())),
        };
        let is_given = |error: &&KnownError| given.as_ref().is_some_and(|given| given.means(&error.answer));
        let named = errors.iter().find(is_given).map_or(NONE, |error| &error.misconception_id);
        let message = || format!("test failed: the error for {:?} is {named}, not {}", excerpt(answer), wanted.text);
        (named != wanted.text).then(|| wanted.mistake(message()))
    });
    misfit(pack, test, &key).into_iter().chain(misnamed).collect()
}

fn misfit(pack: &Pack, test: &Test, key: &Key) -> Option<Mistake> {
    let expected = Expected::of(key);
    let fits = expected.as_ref().map(|expected| pack.fits(&test.text.text, expected)).unwrap_or_default();
    let fitting: Vec<_> = fits.iter().map(|fit| fit.shape.id.text.as_str()).collect();
    let found = if fitting.is_empty() { NONE.to_owned() } else { fitting.join(", ") };
    let Some(wanted) = &test.shape else {
        return fits.is_empty().then(|| test.text.mistake("test failed: no shape fits this problem and its answer"));
    };
    let ids = || pack.shapes.iter().map(|shape| shape.id.text.as_str()).chain([NONE]);
    if !ids().any(|id| id == wanted.text) {
        return Some(wanted.mistake(unknown("shape", &wanted.text, ids())));
    }
    let passes = fitting.contains(&wanted.text.as_str()) || found == wanted.text;
    (!passes).then(|| wanted.mistake(format!("test failed: the shape is {found}, not {}", wanted.text)))
}
