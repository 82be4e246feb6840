//! The variants that a request may name: the server's own, and those of a definition that a tab
//! has sent. The tab keeps the text, so a definition can be forgotten here at any time.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, PoisonError};

use crate::board::cpu::Cpu;
use crate::engine::{Catalog, Variant, VariantError};

const MAX_DEFINITIONS: usize = 8;
/// For each catalog. A variant's tables take about a megabyte, and a few armies make a thousand
/// variants.
const MAX_COMPILED: usize = 8;

/// The values of the `N` keys that were used last, the latest first.
struct Recent<T, const N: usize>(Mutex<VecDeque<(String, T)>>);

impl<T: Clone, const N: usize> Recent<T, N> {
    const fn new() -> Self {
        Self(Mutex::new(VecDeque::new()))
    }

    fn get(&self, key: &str) -> Option<T> {
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let index = entries.iter().position(|entry| entry.0 == key)?;
        let entry = entries.remove(index)?;
        let value = entry.1.clone();
        entries.push_front(entry);
        Some(value)
    }

    fn insert(&self, key: &str, value: T) {
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        entries.retain(|entry| entry.0 != key);
        entries.push_front((key.into(), value));
        entries.truncate(N);
    }
}

/// A catalog that keeps the tables of the few variants that are in use.
pub struct VariantCache {
    pub catalog: Catalog,
    /// The text that a tab has added to the server's own variants.
    pub definition: Option<String>,
    compiled: Recent<Variant, MAX_COMPILED>,
}

impl VariantCache {
    fn new(catalog: Catalog, definition: Option<String>) -> Arc<Self> {
        Arc::new(Self { catalog, definition, compiled: Recent::new() })
    }

    pub fn variant(&self, name: &str) -> Result<Variant, VariantError> {
        if let Some(variant) = self.compiled.get(name) {
            return Ok(variant);
        }
        // The page shows a tab's warnings, which would fill the server's log as they are typed.
        let variant = match self.definition {
            Some(_) => self.catalog.variant_on(name, Cpu::detect()),
            None => self.catalog.variant(name),
        };
        variant.inspect(|variant| self.compiled.insert(name, variant.clone()))
    }
}

pub struct CustomVariants {
    common: Arc<VariantCache>,
    defined: Recent<Arc<VariantCache>, MAX_DEFINITIONS>,
    hasher: RandomState,
}

impl CustomVariants {
    pub fn new(catalog: Catalog) -> Self {
        Self {
            common: VariantCache::new(catalog, None),
            defined: Recent::new(),
            hasher: RandomState::new(),
        }
    }

    /// The server's own variants, to which each definition is added.
    pub fn common(&self) -> &Catalog {
        &self.common.catalog
    }

    /// The variants of a definition's key, or without a key the server's own.
    pub fn find(&self, key: Option<&str>) -> Option<Arc<VariantCache>> {
        key.map_or_else(|| Some(self.common.clone()), |key| self.defined.get(key))
    }

    pub fn key(&self, definition: &str) -> String {
        format!("{:x}", self.hasher.hash_one(definition))
    }

    /// Keeps the catalog that was made from `definition`, and returns its key.
    pub fn keep(&self, definition: &str, catalog: Catalog) -> String {
        let key = self.key(definition);
        self.defined.insert(&key, VariantCache::new(catalog, Some(definition.into())));
        key
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_key_that_was_used_longest_ago_is_forgotten() {
        let recent = Recent::<u8, 2>::new();
        recent.insert("first", 1);
        recent.insert("second", 2);
        assert_eq!(recent.get("first"), Some(1));
        recent.insert("third", 3);
        let kept = ["first", "second", "third"].map(|key| recent.get(key));
        assert_eq!(kept, [Some(1), None, Some(3)]);
    }
}
