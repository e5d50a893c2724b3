//! Which of the world's choices a run needs. Each is changed in turn, and the run is tried again.
//!
//! A few trials prove nothing, so this is only for claims about *some* run, such as "can fail".

use super::*;
use crate::ir::{InstrKind, Origin};
use stepcheck_protocol::c::{Choices, Condition, World};

/// How many elements of an array, and bytes of a file, are quoted.
const ELEMENTS_QUOTED: usize = 8;
const BYTES_QUOTED: usize = 40;
/// Instructions within which a run reaches the user's first function.
const STEPS_TO_START: usize = 10_000;

/// Other things that the world might have chosen, each over and over; `None` if a witness has no say.
fn alternatives(world: World) -> Option<&'static [&'static [i128]]> {
    Some(match world {
        World::Rand | World::Function => {
            &[&[0], &[1], &[7, 2, 104, 15, 32_749, 6], &[1_804_289_383, 846_930_886]]
        }
        World::Time | World::Clock => &[&[0], &[1_700_000_000, 1_700_000_007, 1_700_003_600]],
        World::Environment | World::System | World::TimeZone => &[&[0], &[1], &[16]],
        World::File | World::Locale => &[&[0], &[1]],
        World::Unwritable => &[&[0]],
        World::Caller => &[&[1 << 16]],
        World::Seeking | World::Literals | World::Addresses | World::Rounding => return None,
    })
}

impl Machine {
    /// All that the run has asked of the world at the instructions that `matter`.
    pub fn conditions(&self, matter: impl Fn(Site, &Consulted) -> bool) -> Vec<Condition> {
        let mut conditions: Vec<Condition> = Vec::new();
        for (_, consulted) in self.consulted.iter().filter(|(site, each)| matter(**site, each)) {
            let mut condition = consulted.condition.clone();
            if condition.world == World::File {
                let whole = &self.settings.witness.file[..];
                let text =
                    Some(whole.trim_ascii_end()).filter(|text| !text.is_empty()).unwrap_or(whole);
                condition.name = text[..text.len().min(BYTES_QUOTED)].escape_ascii().to_string();
                condition.name.extend((text.len() > BYTES_QUOTED).then_some('…'));
            }
            let is_same = |known: &&mut Condition| {
                (known.world, &known.name) == (condition.world, &condition.name)
            };
            match conditions.iter_mut().find(is_same) {
                Some(known) => known.is_repeated = true,
                None => conditions.push(condition),
            }
        }
        conditions
    }

    /// Whether the run needs what the world chose. `goes_alike` is given the same run in another
    /// world, not yet begun, and says whether it comes to the same.
    pub fn needs(
        &self,
        program: &Program,
        world: World,
        goes_alike: impl Fn(&mut Machine) -> bool,
    ) -> bool {
        let differs = |settings: &Settings, rounding| {
            let mut other = Self { rounding, ..Self::new(program, settings) };
            !goes_alike(&mut other) && other.outcome != Some(Outcome::Dropped)
        };

        let mut sites = Vec::new();
        for instr in program.instructions() {
            let is_consulted =
                self.consulted.get(&instr.site).is_some_and(|each| each.condition.world == world);
            match &instr.kind {
                // What it may have done to memory cannot be tried.
                kind if is_consulted && kind.effects().is_unknown => return true,
                InstrKind::Havoc { origin, .. }
                    if origin.world().is_some_and(|own| own.0 == world) =>
                {
                    sites.push(instr.site)
                }
                _ => {}
            }
        }
        let changed = |values: &&[i128]| {
            let mut settings = Settings::clone(&self.settings);
            let choices = Choices { first: Vec::new(), repeat: values.to_vec() };
            settings.witness.values.extend(sites.iter().map(|&site| (site, choices.clone())));
            differs(&settings, 0)
        };
        match alternatives(world) {
            Some(others) => others.iter().any(changed),
            None if world == World::Rounding => {
                [-2, 2].into_iter().any(|units| differs(&self.settings, units))
            }
            None => true,
        }
    }

    /// The conditions without which the run would not go as it has. `goes_alike` is as for `needs`.
    pub fn conditions_needed(
        &self,
        program: &Program,
        goes_alike: impl Fn(&mut Machine) -> bool,
    ) -> Vec<Condition> {
        let mut conditions = self.conditions(|_, _| true);
        conditions.retain(|condition| self.needs(program, condition.world, &goes_alike));
        // Arguments that are amiss in any way may as well be too short.
        conditions.dedup_by(|next, kept| {
            (kept.world, next.world) == (World::Caller, World::Caller) && kept.name.is_empty()
        });
        conditions
    }

    /// The arrays that the user's first function is given in this run, each as C would write it.
    pub fn given_arrays(&self, program: &Program) -> Vec<(VarId, String)> {
        let starts = program[program.entry].instructions();
        let mut lengths = starts.map(|instr| &instr.kind);
        if !lengths.any(|kind| {
            matches!(
                kind,
                InstrKind::Havoc { origin: Origin::Outside { world: World::Caller, .. }, .. }
            )
        }) {
            return Vec::new();
        }
        let mut machine = Self::new(program, &self.settings);
        (0..STEPS_TO_START).find(|_| machine.step().is_some() || machine.depth() > 1);
        let params = program[machine.frame().function].params.iter();
        params.filter_map(|&var| Some((var, machine.array_text(program, var)?))).collect()
    }

    fn array_text(&self, program: &Program, var: VarId) -> Option<String> {
        let (types, start) = (&program.types, self.held(self.frame(), var)?);
        let element = types.element(program[var].ty)?;
        if element == crate::ir::TypeId::CHAR {
            return Some(format!(
                "\"{}\"",
                self.memory.text(start, BYTES_QUOTED).ok()?.escape_ascii()
            ));
        }
        let (ty, size) = (types.scalar(element)?, types.size(element)? as i32);
        let values = (0..).map_while(|index| self.peek(pointer::indexed(start, index, size), ty));
        let show = |(index, bits)| match self.decode(bits, ty) {
            Value::Int(number) if index < ELEMENTS_QUOTED => number.to_string(),
            Value::Float(number) if index < ELEMENTS_QUOTED => format!("{number:?}"),
            _ => "…".into(),
        };
        let shown: Vec<_> = values.take(ELEMENTS_QUOTED + 1).enumerate().map(show).collect();
        Some(format!("{{{}}}", shown.join(", ")))
    }
}
