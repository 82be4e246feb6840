//! Values that take the place of the search's own, and the text that lists them.

use super::tuning::{PARAMETERS, Parameter, Tuning};
use crate::io::text::{quoted, suggestion};

#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct TuningError {
    line: usize,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("it must be NAME = VALUE")]
    Form,
    #[error("the search has no parameter {}{hint}", quoted(name))]
    Unknown { name: String, hint: String },
    #[error("{} must be a number from {} to {}", .0.name, .0.range.start(), .0.range.end())]
    Value(&'static Parameter),
}

#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub parameter: &'static Parameter,
    /// The search rounds it, but SPSA moves it by fractions.
    pub value: f64,
}

impl Setting {
    /// For a file of them.
    pub const MAX_BYTES: u64 = 1 << 20;

    /// Reads lines of `NAME = VALUE`. A `#` starts a comment.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, TuningError> {
        let lines = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
        (1..)
            .zip(lines)
            .filter(|(_, text)| !text.is_empty())
            .map(|(line, text)| Self::parse(text).map_err(|cause| TuningError { line, cause }))
            .collect()
    }

    fn parse(line: &str) -> Result<Self, Cause> {
        let (name, value) = line.split_once('=').ok_or(Cause::Form)?;
        let name = name.trim();
        let parameter = PARAMETERS.iter().find(|it| it.name.eq_ignore_ascii_case(name));
        let parameter = parameter.ok_or_else(|| Cause::Unknown {
            name: name.into(),
            hint: suggestion(name, PARAMETERS.iter().map(|it| it.name)),
        })?;
        let setting = value.trim().parse().ok().map(|value| Self { parameter, value });
        setting.filter(|it| it.moved_by(0.0).value == it.value).ok_or(Cause::Value(parameter))
    }

    /// No further than the end of its range.
    pub fn moved_by(self, change: f64) -> Self {
        let range = &self.parameter.range;
        let value = (self.value + change).clamp((*range.start()).into(), (*range.end()).into());
        Self { value, ..self }
    }
}

impl Tuning {
    pub fn with(mut self, settings: &[Setting]) -> Self {
        for setting in settings {
            *(setting.parameter.field)(&mut self) = setting.value.round() as i32;
        }
        self
    }

    pub fn settings(mut self) -> Vec<Setting> {
        let setting = |parameter: &'static Parameter| Setting {
            parameter,
            value: (*(parameter.field)(&mut self)).into(),
        };
        PARAMETERS.iter().map(setting).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Variant;

    fn tuning_of(name: &str) -> Tuning {
        Variant::built_in(name).unwrap().game().tuning()
    }

    #[test]
    fn an_untidy_text_sets_only_what_it_names() {
        let usual = tuning_of("chess");
        let text = "# mine\r\n\r\n  Futility_Base=70.6 # less\r\nprobcut_margin =\t100";
        let tuning = usual.with(&Setting::parse_all(text).unwrap());
        assert_eq!(tuning, Tuning { futility_base: 71, probcut_margin: 100, ..usual });
    }

    #[test]
    fn a_bad_line_is_named() {
        for (text, message) in [
            ("\nfutility_base 70", "line 2: it must be NAME = VALUE"),
            ("futility_bse = 70", "futility_base"),
            ("probcut_margin = 401", "line 1: probcut_margin must be a number from 80 to 400"),
            ("probcut_margin = NaN", "must be a number"),
            ("probcut_margin =", "must be a number"),
        ] {
            let error = Setting::parse_all(text).unwrap_err().to_string();
            assert!(error.contains(message), "{text}: {error}");
        }
    }

    #[test]
    fn every_built_in_value_is_within_its_range() {
        for tuning in ["chess", "stations", "antichess"].map(tuning_of) {
            for Setting { parameter, value } in tuning.settings() {
                assert!(parameter.range.contains(&(value as i32)), "{}", parameter.name);
            }
        }
    }
}
