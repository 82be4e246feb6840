//! The state that lasts between calls, and what one call sees of it.

use std::sync::Arc;

use super::cancellation::Cancellation;
use super::custom_variants::{CustomVariants, VariantCache};
use super::engines::Engines;
use super::error::ApiError;
use crate::engine::{Catalog, TablebaseFolder};

/// All that outlasts a call. It holds no games.
pub struct Service {
    pub(super) custom_variants: CustomVariants,
    pub(super) engines: Box<dyn Engines>,
    pub(super) tablebases: Option<TablebaseFolder>,
}

impl Service {
    pub fn new(
        catalog: Catalog,
        engines: impl Engines + 'static,
        tablebases: Option<TablebaseFolder>,
    ) -> Self {
        Self {
            custom_variants: CustomVariants::new(catalog),
            engines: Box::new(engines),
            tablebases,
        }
    }

    /// The key of a definition, which is loaded unless it is known.
    pub fn key_for(&self, definition: &str) -> Result<String, ApiError> {
        let key = self.custom_variants.key(definition);
        if self.custom_variants.find(Some(&key)).is_none() {
            let mut catalog = self.custom_variants.common().clone();
            catalog.open(definition)?;
            self.custom_variants.keep(definition, catalog);
        }
        Ok(key)
    }
}

/// What a function would otherwise ask the system for.
#[derive(Default)]
pub struct Occasion {
    /// As PGN writes it.
    pub today: String,
    /// For whatever is left to chance.
    pub seed: u64,
}

/// The context of one request.
pub struct Call {
    pub(super) service: Arc<Service>,
    /// The variants that the request may name.
    pub(super) variants: Arc<VariantCache>,
    pub(super) cancellation: Cancellation,
    pub(super) occasion: Occasion,
}

impl Call {
    /// `definition` is the key of an earlier definition, whose variants the request may then use.
    pub fn new(
        service: Arc<Service>,
        definition: Option<&str>,
        cancellation: Cancellation,
        occasion: Occasion,
    ) -> Result<Self, ApiError> {
        let variants = service.custom_variants.find(definition).ok_or(ApiError::Forgotten)?;
        Ok(Self { service, variants, cancellation, occasion })
    }
}
