//! The last check of a section, that of its start position, and the warnings about one that passes.

use std::path::Path;
use std::sync::{Arc, Once, OnceLock};

use super::{Catalog, is_built_in_section};
use crate::board::cpu::Cpu;
use crate::engine::Variant;
use crate::engine::variant::Family;
use crate::game::stations;
use crate::rules::{self, Cause, Content, Problem, SectionId, Warning};

/// What a catalog has found out about a section.
pub struct Status {
    /// The file that it is in.
    path: Option<Arc<Path>>,
    /// Only the compiled game can judge the start position: it is refused, or has these warnings.
    start: OnceLock<Result<Vec<Problem>, Problem>>,
    logged: Once,
}

impl Status {
    pub fn unchecked(path: Option<Arc<Path>>) -> Self {
        Self { path, start: OnceLock::new(), logged: Once::new() }
    }

    /// The tests check the built-in sections.
    pub fn built_in() -> Self {
        Self { start: Ok(Vec::new()).into(), ..Self::unchecked(None) }
    }
}

fn texts(problems: &[Problem]) -> Vec<String> {
    problems.iter().map(Problem::to_string).collect()
}

impl Catalog {
    /// Builds the tables of a section's game, or says why it is refused.
    pub(super) fn compile(&self, id: SectionId, cpu: Cpu) -> Result<Variant, Vec<String>> {
        let section = self.sections.built(id);
        let (rules, key) = match section.content.as_ref().map_err(|it| texts(it))? {
            Content::Game(rules) => (rules.clone(), "startFen"),
            // Every opponent fills the same squares, so one pairing tests an army's start.
            Content::Army(army) => (rules::pairing(army, army).into(), ""),
        };
        let problem = |key: &str, cause: Cause| Problem::new(section.start_line, key, cause);
        let mut notes = Vec::new();
        let variant = if self.sections.name(id) == stations::NAME {
            Err(problem("", Cause::ReservedName))
        } else {
            Variant::compile(Family::Defined(rules), self.rulesets, cpu, &mut notes)
                .map_err(|error| problem(key, Cause::Start(Arc::new(error))))
        };
        self.statuses[id.index()].start.get_or_init(|| {
            let stale = notes.split_first().map(|(first, others)| Warning::StaleRights {
                first: first.clone(),
                more: others.len(),
            });
            let warning = stale.map(|stale| problem(key, Cause::Warning(stale)));
            variant.as_ref().map(|_| warning.into_iter().collect()).map_err(Problem::clone)
        });
        variant.map_err(|problem| texts(&[problem]))
    }

    /// Says why a section is refused. Its tables are built once for that, and not kept.
    pub(super) fn check(&self, id: SectionId) -> Result<(), Vec<String>> {
        match self.statuses[id.index()].start.get() {
            Some(Ok(_)) => Ok(()),
            Some(Err(problem)) => Err(vec![problem.to_string()]),
            None => self.compile(id, Cpu::detect()).map(drop),
        }
    }

    /// Whether nothing that is known without building its tables refuses a section.
    pub(super) fn seems_playable(&self, id: SectionId) -> bool {
        is_built_in_section(id)
            || self.sections.name(id) != stations::NAME
                && self.sections.built(id).content.is_ok()
                && !matches!(self.statuses[id.index()].start.get(), Some(Err(_)))
    }

    /// The section must have been checked.
    pub(super) fn section_warnings(&self, id: SectionId) -> Vec<String> {
        let mut warnings = self.rule_warnings(id);
        let loads = matches!(self.statuses[id.index()].start.get(), Some(Ok(_)));
        if loads && self.sections.replaces_another(id) {
            let what = if self.sections.is_army(id) { "army" } else { "game" };
            warnings.push(format!("it replaces the {what} of the same name"));
        }
        warnings
    }

    fn rule_warnings(&self, id: SectionId) -> Vec<String> {
        let about_start = match self.statuses[id.index()].start.get() {
            // With a wrong start position, most warnings would only follow from that mistake.
            Some(Err(_)) => return Vec::new(),
            Some(Ok(warnings)) => texts(warnings),
            None => Vec::new(),
        };
        [texts(&self.sections.review(id).warnings), about_start].concat()
    }

    /// What whoever plays one of this catalog's games must be told about the rules of its section or
    /// its armies, a line each.
    pub(crate) fn warnings(&self, variant: &Variant) -> Vec<String> {
        let ids = self.sections_behind(variant).into_iter();
        ids.flat_map(|id| self.headed(id, self.rule_warnings(id))).collect()
    }

    /// Logs all the warnings of each section, the first time that it is used.
    pub(super) fn log_warnings(&self, variant: &Variant) {
        for id in self.sections_behind(variant) {
            let Status { path, logged, .. } = &*self.statuses[id.index()];
            logged.call_once(|| {
                let file =
                    path.as_ref().map_or_else(String::new, |it| format!("{}: ", it.display()));
                let warnings = self.headed(id, self.section_warnings(id));
                warnings.for_each(|warning| log::warn!("{file}{warning}"));
            });
        }
    }

    fn headed(&self, id: SectionId, warnings: Vec<String>) -> impl Iterator<Item = String> {
        let name = self.sections.name(id);
        warnings.into_iter().map(move |warning| format!("[{name}] {warning}"))
    }

    fn sections_behind(&self, variant: &Variant) -> Vec<SectionId> {
        let Some(rules) = variant.definition() else { return Vec::new() };
        let mut ids = match self.sections.game(&rules.name) {
            Some(id) => vec![id],
            None => self.sections.pairing(&rules.name).into_iter().flatten().collect(),
        };
        ids.dedup();
        ids
    }
}
