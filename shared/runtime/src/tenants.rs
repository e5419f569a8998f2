//! Each tenant's settings, from the file that `--tenants` names.

use std::collections::HashMap;
use std::fmt;
use std::num::NonZeroU32;
use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;

use crate::id;

const MAX_TEXT_CHARS: usize = 2_000;
const MIN_SECRET_BYTES: usize = 16;

#[derive(Debug, Clone, Default)]
pub struct Tenants(HashMap<String, TenantSettings>);

#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TenantSettings {
    /// The host's name for where learners take their own questions.
    pub ask_me: Option<String>,
    /// Markdown that replaces the built-in message for a learner in distress.
    pub support_message: Option<String>,
    /// How many tokens of a language model it may spend in a day, by UTC. The default is no limit.
    pub tokens_per_day: Option<u64>,
    /// For each replica, in place of the server's own rates.
    pub calls_per_minute: Option<NonZeroU32>,
    pub learner_calls_per_minute: Option<NonZeroU32>,
    /// Where its safety flags are posted, so that an adult hears of them.
    pub safety_webhook: Option<Webhook>,
    /// Whether its learners' voices are kept, once they have been told so.
    #[serde(default)]
    pub record_audio: bool,
}

#[derive(Clone, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Webhook {
    pub url: String,
    secret: String,
}

impl Webhook {
    /// What each post is signed with. Standard Webhooks writes a key as "whsec_" and base64, and any other secret is
    /// its own key.
    pub fn key(&self) -> Result<Vec<u8>, base64::DecodeError> {
        let encoded = self.secret.strip_prefix("whsec_");
        encoded.map_or_else(|| Ok(self.secret.clone().into()), |encoded| BASE64_STANDARD.decode(encoded))
    }

    fn problem(&self) -> Option<String> {
        let has_url = reqwest::Url::parse(&self.url).is_ok_and(|url| matches!(url.scheme(), "http" | "https"));
        match self.key() {
            _ if !has_url => Some("an http or https url".into()),
            Err(_) => Some("base64 after the \"whsec_\" of its secret".into()),
            Ok(key) => (key.len() < MIN_SECRET_BYTES).then(|| format!("a secret of {MIN_SECRET_BYTES} bytes or more")),
        }
    }
}

/// Either field may be a secret.
impl fmt::Debug for Webhook {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Webhook").finish_non_exhaustive()
    }
}

#[derive(Debug, thiserror::Error)]
pub enum TenantsError {
    #[error("{0}")]
    Yaml(String),
    #[error("the tenant id {0:?} is not {rule}", rule = id::RULE)]
    Id(String),
    #[error("{setting} of the tenant {tenant:?} must have 1 to {MAX_TEXT_CHARS} characters")]
    Text { tenant: String, setting: &'static str },
    #[error("safety_webhook of the tenant {tenant:?} needs {needs}")]
    Webhook { tenant: String, needs: String },
}

impl Tenants {
    pub fn from_yaml(yaml: &str) -> Result<Self, TenantsError> {
        let parsed: Option<HashMap<String, Option<TenantSettings>>> =
            serde_saphyr::from_str(yaml).map_err(|error| TenantsError::Yaml(error.without_snippet().to_string()))?;
        let tenants = parsed.into_iter().flatten().map(|(tenant, settings)| {
            let settings = settings.unwrap_or_default();
            check(&tenant, &settings)?;
            Ok((tenant, settings))
        });
        tenants.collect::<Result<_, _>>().map(Self)
    }

    pub fn webhooks(&self) -> impl Iterator<Item = (&str, &Webhook)> {
        self.0.iter().filter_map(|(tenant, settings)| Some((tenant.as_str(), settings.safety_webhook.as_ref()?)))
    }

    /// The tenants that keep audio.
    pub fn recording(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|(_, settings)| settings.record_audio).map(|(tenant, _)| tenant.as_str())
    }

    /// A tenant that the file does not name has the defaults.
    pub fn get(&self, tenant: &str) -> &TenantSettings {
        static DEFAULTS: LazyLock<TenantSettings> = LazyLock::new(TenantSettings::default);
        self.0.get(tenant).unwrap_or(&DEFAULTS)
    }
}

fn check(tenant: &str, settings: &TenantSettings) -> Result<(), TenantsError> {
    if !id::is_valid(tenant) {
        return Err(TenantsError::Id(tenant.into()));
    }
    for (setting, text) in [("ask_me", &settings.ask_me), ("support_message", &settings.support_message)] {
        if text.as_ref().is_some_and(|text| !(1..=MAX_TEXT_CHARS).contains(&text.trim().chars().count())) {
            return Err(TenantsError::Text { tenant: tenant.into(), setting });
        }
    }
    if let Some(needs) = settings.safety_webhook.as_ref().and_then(Webhook::problem) {
        return Err(TenantsError::Webhook { tenant: tenant.into(), needs });
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tenant_has_its_own_settings_and_others_have_the_defaults() {
        let tenants = Tenants::from_yaml("north:\n  ask_me: no\nsouth:\n").unwrap();
        assert_eq!(tenants.get("north").ask_me.as_deref(), Some("no"));
        assert_eq!(tenants.get("south"), &TenantSettings::default());
        assert_eq!(tenants.get("east"), &TenantSettings::default());
        assert_eq!(Tenants::from_yaml("# nobody yet\n").unwrap().get("north"), &TenantSettings::default());
    }

    #[test]
    fn a_mistake_is_named_on_one_line() {
        for (yaml, named) in [
            ("north:\n  askme: Help\n", "askme"),
            ("north.east: {}\n", "north.east"),
            ("north:\n  support_message: ' '\n", "support_message"),
            ("north:\n  safety_webhook: {url: 'https://127.0.0.1', secret: short}\n", "safety_webhook"),
            ("north:\n  safety_webhook: {url: 'https://127.0.0.1', secret: whsec_not-base64-at-all}\n", "base64"),
            ("north:\n  safety_webhook: {url: 'https://127.0.0.1', secret: whsec_c2hvcnQga2V5}\n", "16 bytes"),
        ] {
            let error = Tenants::from_yaml(yaml).unwrap_err().to_string();
            assert!(error.contains(named) && !error.contains('\n'), "{error}");
        }
    }
}
