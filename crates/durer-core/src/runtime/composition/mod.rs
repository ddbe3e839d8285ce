//! A strategy put together from parts, and the text that names it.
//!
//! A user's own part is a `rule`, and an observer hears of each `event`. Both speak of cells and
//! values, which a `frame` translates. The tree that runs it all is `search/pruning/composed/`.

mod event;
mod frame;
mod rule;

use std::fmt;
use std::sync::Arc;

use strum::{Display, VariantArray};

use crate::model::{Error, parse_name};
use crate::runtime::algorithm::{Algorithm, Strategy};
pub(crate) use event::Observer;
pub use event::{Cause, SearchEvent};
pub(crate) use frame::{Content, Frame, FramedLine};
pub use rule::{BoardView, LineState, PruningRule};

/// Which open cell is filled next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum CellOrder {
    /// Row by row.
    Reading,
    /// The two main diagonals, and then row by row.
    Diagonals,
    /// One in the line that is nearest completion.
    Line,
    /// The one with the fewest candidates.
    Fewest,
    /// The same, divided by the failures that its lines have caused.
    Weighted,
}

/// In which order a cell's values are tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum ValueOrder {
    /// Ascending.
    #[default]
    Up,
    /// Descending.
    Down,
    /// Nearest the mean that its shortest open line still needs.
    Middle,
    /// Shuffled.
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
enum Switch {
    Off,
    On,
}

#[derive(Clone, Copy, Debug, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
enum SettingKey {
    Cell,
    Value,
    Symmetry,
    Restarts,
    Only,
    Without,
}

/// A [`Strategy`] with settings after `+`, and perhaps [rules](PruningRule) of one's own.
///
/// | Setting | Choices |
/// |---|---|
/// | `cell` | `reading`, `diagonals`, `line`, `fewest`, `weighted` |
/// | `value` | `up`, `down`, `middle`, `random` |
/// | `symmetry` | `off`, `on` |
/// | `restarts` | `off`, `on` |
///
/// Those are for a pruning level. `auto` takes `only=NAME` or, any number of times, `without=NAME`,
/// where NAME is that of a method.
///
/// ```
/// use durer_core::{Composition, Control, Puzzle, Rules, count};
///
/// let strategy: Composition = "forced+value=middle+symmetry=on".parse()?;
/// let puzzle = Puzzle::empty(4, Rules::default())?;
/// let report = count(&puzzle, &Control::default().composition(&strategy))?;
/// assert_eq!(report.outcome.distinct(), Some(&880.into()));
/// # Ok::<(), durer_core::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Composition {
    strategy: Strategy,
    /// `None` leaves the choice to the pruning level.
    pub(crate) cell: Option<CellOrder>,
    pub(crate) value: Option<ValueOrder>,
    symmetry: Option<Switch>,
    restarts: Option<Switch>,
    pub(crate) only: Option<Algorithm>,
    pub(crate) without: Vec<Algorithm>,
    pub(crate) rules: Vec<Arc<dyn PruningRule>>,
}

impl Composition {
    /// The pruning level that prunes, or `auto`.
    pub fn strategy(&self) -> Strategy {
        self.strategy
    }

    /// Whether it is a pruning level with a setting or a rule.
    pub fn has_settings(&self) -> bool {
        self.strategy != Strategy::Auto && (self.settings().next().is_some() || self.has_rules())
    }

    /// Whether it has a rule that is not Durer's own, and so may lose solutions.
    pub fn has_rules(&self) -> bool {
        !self.rules.is_empty()
    }

    /// Adds a rule, which is asked whenever the pruning level and the earlier rules let a branch
    /// live.
    pub fn with_rule(mut self, rule: impl PruningRule + 'static) -> Result<Self, Error> {
        self.require_level()?;
        self.rules.push(Arc::new(rule));
        Ok(self)
    }

    /// Whether it has `symmetry=on`.
    pub fn breaks_symmetry(&self) -> bool {
        self.symmetry == Some(Switch::On)
    }

    /// Whether it has `restarts=on`.
    pub fn restarts(&self) -> bool {
        self.restarts == Some(Switch::On)
    }

    /// Whether its tree depends on the failures so far, so that threads could not repeat it.
    pub(crate) fn learns(&self) -> bool {
        self.cell == Some(CellOrder::Weighted)
    }

    pub(crate) fn require_level(&self) -> Result<(), Error> {
        if self.strategy == Strategy::Auto {
            return Err(Error::invalid(
                "`auto` chooses its own methods; name a pruning level, such as `support`",
            ));
        }
        Ok(())
    }

    /// Reads its text, in which `only` and `without` may name these methods.
    pub(crate) fn parse(text: &str, methods: &[Algorithm]) -> Result<Self, Error> {
        let mut parts = text.split('+');
        let strategy: Strategy = parts.next().unwrap_or_default().parse()?;
        let mut composition = Self::from(strategy);
        for setting in parts {
            composition.set(setting, methods)?;
        }
        if composition.only.is_some() && !composition.without.is_empty() {
            return Err(Error::invalid(
                "`only` already leaves out every other method",
            ));
        }
        if composition.without.contains(&Algorithm::SCREENING) {
            return Err(Error::invalid(
                "`screening` comes before every method, and cannot be left out",
            ));
        }
        Ok(composition)
    }

    fn set(&mut self, setting: &str, methods: &[Algorithm]) -> Result<(), Error> {
        let (key, choice) = setting.split_once('=').unwrap_or((setting, ""));
        let key = parse_name(key, "setting", SettingKey::VARIANTS)?;
        if !matches!(key, SettingKey::Only | SettingKey::Without) {
            self.require_level()?;
        } else if self.strategy != Strategy::Auto {
            return Err(Error::invalid(format!("`{key}` is a setting of `auto`")));
        }
        match key {
            SettingKey::Cell => set_once(&mut self.cell, key, choice, CellOrder::VARIANTS),
            SettingKey::Value => set_once(&mut self.value, key, choice, ValueOrder::VARIANTS),
            SettingKey::Symmetry => set_once(&mut self.symmetry, key, choice, Switch::VARIANTS),
            SettingKey::Restarts => set_once(&mut self.restarts, key, choice, Switch::VARIANTS),
            SettingKey::Only => set_once(&mut self.only, key, choice, methods),
            SettingKey::Without => {
                self.without
                    .push(parse_name(choice, "choice of `without`", methods)?);
                Ok(())
            }
        }
    }

    /// The settings that were written, each as `key=choice`.
    fn settings(&self) -> impl Iterator<Item = String> {
        fn written(key: SettingKey, choice: Option<impl fmt::Display>) -> Option<String> {
            Some(format!("{key}={}", choice?))
        }
        let settings = [
            written(SettingKey::Cell, self.cell),
            written(SettingKey::Value, self.value),
            written(SettingKey::Symmetry, self.symmetry),
            written(SettingKey::Restarts, self.restarts),
            written(SettingKey::Only, self.only),
        ];
        let without = self
            .without
            .iter()
            .map(|method| written(SettingKey::Without, Some(method)));
        settings.into_iter().chain(without).flatten()
    }
}

fn set_once<T: Copy + fmt::Display>(
    slot: &mut Option<T>,
    key: SettingKey,
    choice: &str,
    choices: &[T],
) -> Result<(), Error> {
    if slot.is_some() {
        return Err(Error::invalid(format!("`{key}` is set twice")));
    }
    let noun = format!("choice of `{key}`");
    *slot = Some(parse_name(choice, &noun, choices)?);
    Ok(())
}

impl From<Strategy> for Composition {
    fn from(strategy: Strategy) -> Self {
        Self {
            strategy,
            ..Self::default()
        }
    }
}

/// The strategy, its settings in a fixed order, and the names of its rules, joined by `+`.
impl fmt::Display for Composition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = vec![self.strategy.to_string()];
        parts.extend(self.settings());
        parts.extend(self.rules.iter().map(|rule| rule.name().to_owned()));
        formatter.pad(&parts.join("+"))
    }
}

impl fmt::Debug for Composition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Composition({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_are_read_in_any_order_and_written_in_one() {
        let read: Composition = "Bounds+symmetry=on + cell=line".parse().unwrap();
        assert_eq!(read.to_string(), "bounds+cell=line+symmetry=on");
        assert!(read.has_settings());
        let read: Composition = "auto+without=plan+without=Tables".parse().unwrap();
        assert_eq!(read.to_string(), "auto+without=plan+without=tables");
        assert!(!read.has_settings());
    }

    #[test]
    fn a_wrong_setting_names_the_choices() {
        for (text, expected) in [
            ("bounds+cell=nonsense", "fewest"),
            ("bounds+value", "up, down"),
            ("bounds+order=up", "cell, value, symmetry, restarts"),
            ("bounds+", "cell, value"),
            ("bounds+value=up+value=down", "twice"),
            ("cell=line", "support"),
            ("auto+value=up", "name a pruning level"),
            ("auto+only=kernel", "line-kernel"),
            ("auto+only=plan+only=tables", "twice"),
            ("auto+only=plan+without=tables", "already"),
            ("auto+without=screening", "cannot be left out"),
            ("bounds+without=plan", "a setting of `auto`"),
        ] {
            let message = text.parse::<Composition>().unwrap_err().to_string();
            assert!(message.contains(expected), "{text}: {message}");
        }
    }
}
