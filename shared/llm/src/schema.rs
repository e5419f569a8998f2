//! A JSON Schema that keeps its order, since a model writes an object's properties in the order of its schema.

use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

/// Anthropic refuses these, and so do some of OpenAI's models.
const BOUNDS: &[&str] = &[
    "exclusiveMaximum",
    "exclusiveMinimum",
    "maxItems",
    "maxLength",
    "maximum",
    "minItems",
    "minLength",
    "minimum",
    "multipleOf",
    "uniqueItems",
];
const NOT_PORTABLE: &[&str] = &["allOf", "if", "not", "oneOf", "patternProperties", "prefixItems"];
/// The keys under these are names, and not keywords.
const NAMING: &[&str] = &["$defs", "properties"];

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Schema {
    Object(Members),
    Array(Vec<Schema>),
    Scalar(Value),
}

#[derive(Clone, Debug)]
pub struct Members(Vec<(String, Schema)>);

impl Schema {
    /// Says what a provider's strict mode would refuse.
    pub fn check(&self) -> Result<(), String> {
        if !self.get("type").is_some_and(|kind| kind.is("object")) {
            return Err("its type must be object".into());
        }
        self.check_part()
    }

    fn check_part(&self) -> Result<(), String> {
        if let Some(keyword) = NOT_PORTABLE.iter().find(|keyword| self.get(keyword).is_some()) {
            return Err(format!("not every provider takes {keyword}"));
        }
        if let Some(properties) = self.get("properties") {
            if !self.get("additionalProperties").is_some_and(|allowed| allowed.is(false)) {
                return Err("every object needs additionalProperties: false".into());
            }
            let required = self.get("required").map(Self::items).unwrap_or_default();
            let is_required = |name: &str| required.iter().any(|item| item.is(name));
            if let Some((name, _)) = properties.members().iter().find(|(name, _)| !is_required(name)) {
                return Err(format!("{name} must be listed as required"));
            }
        }
        let named = NAMING.iter().filter_map(|keyword| self.get(keyword)).flat_map(Self::members).map(|(_, part)| part);
        let alternatives = self.get("anyOf").map(Self::items).unwrap_or_default();
        named.chain(alternatives).chain(self.get("items")).try_for_each(Self::check_part)
    }

    /// Leaves out the limits on numbers, strings and lists.
    pub fn without_bounds(&self) -> Self {
        let loosen = |(key, value): &(String, Self)| (key.clone(), value.without_bounds());
        match self {
            Self::Object(Members(members)) => {
                let kept = members.iter().filter(|(keyword, _)| !BOUNDS.contains(&keyword.as_str()));
                let loosened = kept.map(|member @ (keyword, value)| {
                    if NAMING.contains(&keyword.as_str()) {
                        (keyword.clone(), Self::Object(Members(value.members().iter().map(loosen).collect())))
                    } else {
                        loosen(member)
                    }
                });
                Self::Object(Members(loosened.collect()))
            }
            Self::Array(items) => Self::Array(items.iter().map(Self::without_bounds).collect()),
            Self::Scalar(_) => self.clone(),
        }
    }

    fn get(&self, key: &str) -> Option<&Self> {
        self.members().iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    fn members(&self) -> &[(String, Self)] {
        if let Self::Object(Members(members)) = self { members } else { &[] }
    }

    fn items(&self) -> &[Self] {
        if let Self::Array(items) = self { items } else { &[] }
    }

    fn is(&self, scalar: impl Into<Value>) -> bool {
        let scalar: Value = scalar.into();
        matches!(self, Self::Scalar(value) if *value == scalar)
    }
}

impl Serialize for Members {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<'de> Deserialize<'de> for Members {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
