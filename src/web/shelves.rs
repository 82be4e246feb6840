//! The variants that a request may name: the server's own, and those of a definition that a tab
//! has sent. The tab keeps the text, so a definition can be forgotten here at any time.

use std::collections::{HashMap, VecDeque};
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use circlet_core::engine::{Catalog, Loaded, Variant, VariantError};
use circlet_core::io::text;
use serde_json::{Value, json};

use super::answers::{Answer, Refusal};
use super::requests::Call;

const MOST_DEFINITIONS: usize = 8;

/// A catalog that builds each game's tables once.
pub struct Shelf {
    pub catalog: Catalog,
    compiled: Mutex<HashMap<String, Variant>>,
}

impl Shelf {
    fn new(catalog: Catalog) -> Arc<Self> {
        Arc::new(Self { catalog, compiled: Mutex::default() })
    }

    pub fn variant(&self, name: &str) -> Result<Variant, VariantError> {
        let mut compiled = self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        let variant = compiled.get(name).cloned().map_or_else(|| self.catalog.variant(name), Ok)?;
        compiled.insert(variant.name().into(), variant.clone());
        Ok(variant)
    }
}

pub struct Shelves {
    common: Arc<Shelf>,
    /// By key, the last used first.
    defined: Mutex<VecDeque<(String, Arc<Shelf>)>>,
    hasher: RandomState,
}

impl Shelves {
    pub fn new(catalog: Catalog) -> Self {
        Self { common: Shelf::new(catalog), defined: Mutex::default(), hasher: RandomState::new() }
    }

    /// The shelf of a definition's key, or without one the server's own.
    pub fn find(&self, key: Option<&str>) -> Option<Arc<Shelf>> {
        let Some(key) = key else { return Some(self.common.clone()) };
        let defined = self.defined.lock().unwrap_or_else(PoisonError::into_inner);
        let shelf = defined.iter().find(|entry| entry.0 == key)?.1.clone();
        drop(defined);
        self.keep(key, shelf.clone());
        Some(shelf)
    }

    fn keep(&self, key: &str, shelf: Arc<Shelf>) {
        let mut defined = self.defined.lock().unwrap_or_else(PoisonError::into_inner);
        defined.retain(|entry| entry.0 != key);
        defined.push_front((key.into(), shelf));
        defined.truncate(MOST_DEFINITIONS);
    }
}

/// The body is a variant file. The answer is its key, what became of each section, and all armies.
pub fn define<'a>(call: &Call<'a>) -> Result<Answer<'a>, Refusal> {
    let shelves = &call.site.shelves;
    let mut catalog = shelves.common.catalog.clone();
    let sections = catalog.load(&text::decode(call.body, Path::new("the definition"))?)?;
    let key = format!("{:x}", shelves.hasher.hash_one(call.body));
    let summary = |Loaded { name, is_army, problems, warnings, .. }| json!({ "name": name, "isArmy": is_army, "problems": problems, "warnings": warnings });
    let sections: Value = sections.into_iter().map(summary).collect();
    let answer = json!({ "key": key, "sections": sections, "armies": catalog.armies() });
    shelves.keep(&key, Shelf::new(catalog));
    Ok(Answer::json(&answer))
}
