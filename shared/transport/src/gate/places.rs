//! Room for a fixed number of calls, shared so that no caller or tenant can take it all.
//!
//! A share is measured against what is still free. So a busy caller may use nearly everything, and whoever holds
//! nothing gets a place for as long as there is one.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use meno_runtime::{Caller, Reason, Role};
use tonic::Status;

const RETRY_DELAY: Duration = Duration::from_millis(500);
/// How many places a tenant may hold for each that is free. A platform's one subject acts for a whole school, so it
/// gets nearly as many.
const TENANT_SHARE: usize = 15;
const SUBJECT_SHARE: usize = 7;
/// A learner is one person, with a few tabs at most.
const MOST_FOR_A_LEARNER: usize = 32;

pub struct Places {
    /// What they are for, such as "calls".
    noun: &'static str,
    /// Without tokens there is one caller, and nobody to leave room for.
    is_shared: bool,
    tally: Arc<Mutex<Tally>>,
}

struct Tally {
    free: usize,
    held: HashMap<Holder, usize>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Holder {
    Tenant(String),
    Subject { tenant: String, role: &'static str, subject: String },
}

/// Given back when it is dropped.
pub struct Place {
    tally: Arc<Mutex<Tally>>,
    holders: [Holder; 2],
}

impl Places {
    pub fn new(noun: &'static str, count: usize, is_shared: bool) -> Self {
        Self { noun, is_shared, tally: Arc::new(Mutex::new(Tally { free: count, held: HashMap::new() })) }
    }

    pub fn take(&self, caller: &Caller) -> Result<Place, Status> {
        let (tenant, subject) = (caller.tenant.clone(), caller.subject.clone());
        let holders = [Holder::Tenant(tenant.clone()), Holder::Subject { tenant, role: caller.role.as_str(), subject }];
        let mut tally = lock(&self.tally);
        let [by_tenant, by_subject] = holders.each_ref().map(|holder| tally.held.get(holder).copied().unwrap_or(0));
        match tally.free {
            0 => return Err(self.refuse("the server", " (--max-calls)")),
            _ if !self.is_shared => {}
            _ if caller.role == Role::Learner && by_subject >= MOST_FOR_A_LEARNER => {
                return Err(self.refuse("this learner", ""));
            }
            free if by_subject >= SUBJECT_SHARE * free => return Err(self.refuse("this caller", " (--max-calls)")),
            free if by_tenant >= TENANT_SHARE * free => return Err(self.refuse("this tenant", " (--max-calls)")),
            _ => {}
        }
        tally.free -= 1;
        for holder in holders.clone() {
            *tally.held.entry(holder).or_default() += 1;
        }
        Ok(Place { tally: self.tally.clone(), holders })
    }

    fn refuse(&self, who: &str, remedy: &str) -> Status {
        Reason::Overloaded.retry_after(format!("{who} has too many {} at once{remedy}", self.noun), RETRY_DELAY)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut tally = lock(&self.tally);
        tally.free += 1;
        for holder in &self.holders {
            match tally.held.get_mut(holder) {
                Some(held) if *held > 1 => *held -= 1,
                _ => drop(tally.held.remove(holder)),
            }
        }
    }
}

fn lock(tally: &Mutex<Tally>) -> MutexGuard<'_, Tally> {
    tally.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn take_all(places: &Places, tenant: &str, role: Role, subject: &str) -> Vec<Place> {
        std::iter::from_fn(|| places.take(&Caller::new(tenant, role, subject)).ok()).collect()
    }

    #[test]
    fn a_platform_gets_most_places_and_leaves_some_for_its_own_tenant_and_for_others() {
        let places = Places::new("calls", 2_048, true);
        let host = take_all(&places, "north", Role::Platform, "host");
        let teacher = take_all(&places, "north", Role::Instructor, "teacher");
        let neighbour = take_all(&places, "south", Role::Platform, "host");
        assert_eq!([host.len(), teacher.len(), neighbour.len()], [1_792, 128, 112]);

        drop((host, teacher, neighbour));
        let tally = lock(&places.tally);
        assert_eq!((tally.free, tally.held.len()), (2_048, 0));
    }

    #[test]
    fn a_learner_gets_a_few_and_the_only_caller_gets_them_all() {
        assert_eq!(take_all(&Places::new("calls", 2_048, true), "north", Role::Learner, "sam").len(), 32);
        assert_eq!(take_all(&Places::new("calls", 2_048, false), "default", Role::Admin, "local").len(), 2_048);
    }
}
