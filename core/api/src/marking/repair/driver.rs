//! C that is added to a program, so that all its inputs are numbers on standard input and all its
//! effects are on standard output.
//!
//! For `int sum(int a[], int n)` it reads some numbers into an array and one into `n`, and makes the
//! call. It prints these fields, with a [`SEPARATOR`] after each: every argument; whatever the call
//! prints; its result; and for every argument that is a pointer, what that now points to.

use crate::marking::compile;
use std::collections::BTreeMap;
use stepcheck_c::ir::{
    Callee, Function, InstrKind, Length, Origin, Program, Type, TypeId, Types, Var,
};
use stepcheck_protocol::c;
use stepcheck_protocol::course::Mark;

pub const SEPARATOR: char = '\u{1}';
const NEXT_FIELD: &str = r#"printf("\001");"#;
const ENTRY: &str = "stepcheck_main";
/// A string's letters are of each class, chosen by the low bits of a number. The eighth ends it.
const LETTERS: &str = r#""ab A1z0""#;
const MOST_NUMBERS: usize = 1100;
const MOST_NODES: usize = 100;

/// The user's function in which a run starts.
pub fn entry(program: &Program) -> &Function {
    let first = &program[program.entry];
    let instrs = first.instructions();
    let mut callees = instrs.filter_map(|instr| match instr.kind {
        InstrKind::Call { callee: Callee::Direct(callee), .. } => Some(&program[callee]),
        _ => None,
    });
    callees.find(|callee| first.is_library && !callee.is_library).unwrap_or(first)
}

/// By default it calls nothing, and a run starts in `main`.
#[derive(Default)]
pub struct Driver {
    /// The function that it calls, and the names of its parameters.
    pub function: Option<String>,
    pub parameters: Vec<String>,
    /// How many numbers it reads for the arguments.
    pub numbers: usize,
    pub has_arrays: bool,
    pub has_lists: bool,
    body: String,
}

impl Driver {
    /// A driver for the model's `function`, whose pointer parameters get `length` elements each, or
    /// a list of up to that many nodes.
    pub fn calling(model: &c::Program, function: &str, length: u64) -> Result<Self, Mark> {
        let mut driver = Self { function: Some(function.into()), ..Self::default() };
        // Types are looked up in the model with the driver so far.
        let program = compile(&driver.added_to(model)).map_err(|_| Mark::BadExercise)?;
        let mut types = program.types.clone();
        let (mut arguments, mut afterwards) = (Vec::new(), Vec::new());
        for parameter in parameters(&program, &model.source, function) {
            let argument = format!("stepcheck_{}", arguments.len());
            let element = program.types.element(parameter.ty);
            let own_list = Code::list(&types, parameter.ty, &argument, length);
            let held_list =
                element.and_then(|ty| Code::list(&types, ty, &format!("{argument}[0]"), length));
            let (is_list, holds_list) = (own_list.is_some(), held_list.is_some());
            let length = Length::Fixed(if holds_list { 1 } else { length });
            let array =
                element.filter(|_| !is_list).map(|ty| types.intern(Type::Array(ty, length)));
            let ty = array.unwrap_or(parameter.ty);
            let Code { read, show, numbers } = (own_list.or(held_list))
                .or_else(|| Code::of(&types, ty, &argument))
                .ok_or_else(|| Mark::CannotCompare { name: parameter.name.to_string() })?;
            // A struct without a tag goes by the name of its `typedef`.
            let declaration = types.declaration(ty, &argument);
            let declaration = declaration.replace("struct {...}", type_name(model, parameter));
            driver.body += &format!("static {declaration};\n{read}{show}{NEXT_FIELD}\n");
            afterwards.push((if element.is_some() { show } else { String::new() }, is_list));
            driver.parameters.push(parameter.name.to_string());
            driver.numbers += numbers;
            driver.has_arrays |= element.is_some();
            driver.has_lists |= is_list || holds_list;
            arguments.push(argument);
        }
        let call = format!("{function}({})", arguments.join(", "));
        let call = driver.call_and_show(model, &call);
        let (call, gives_list) =
            call.ok_or(Mark::CannotCompare { name: format!("{function}()") })?;
        driver.body += &format!("{call}{NEXT_FIELD}\n");
        for (show, is_list) in afterwards {
            // The old head of a list that is handed back may have been moved, or freed.
            driver.body +=
                &format!("{}{NEXT_FIELD}\n", if is_list && gives_list { "" } else { &show });
        }
        Ok(driver)
    }

    /// The statements, and whether the result is a list.
    fn call_and_show(&self, model: &c::Program, call: &str) -> Option<(String, bool)> {
        const RESULT: &str = "stepcheck_result";
        let keep = format!("__typeof__({call}) {RESULT} = {call};\n{NEXT_FIELD}\n");
        let probe = Self {
            function: self.function.clone(),
            body: self.body.clone() + &keep,
            ..Self::default()
        };
        // Only a result of type `void` cannot be kept.
        let Ok(program) = compile(&probe.added_to(model)) else {
            return Some((format!("{call};\n{NEXT_FIELD}\n"), false));
        };
        let (types, ty) =
            (&program.types, program.vars.iter().find(|var| &*var.name == RESULT)?.ty);
        if let Some(list) = Code::list(types, ty, RESULT, 0) {
            return Some((keep + &list.show, true));
        }
        let show = match types.element(ty) {
            None => Code::of(types, ty, RESULT)?.show,
            Some(element) => {
                let target = match element {
                    TypeId::CHAR => show_string(RESULT),
                    _ => format!(
                        r#"printf("&"); {}"#,
                        Code::of(types, element, &format!("(*{RESULT})"))?.show
                    ),
                };
                format!(r#"if ({RESULT}) {{ {target} }} else printf("NULL");"#)
            }
        };
        Some((keep + &show, false))
    }

    /// The program with this driver, and with `nondet_int()` and its kin reading a number.
    pub fn added_to(&self, program: &c::Program) -> c::Program {
        let mut driven = program.clone();
        driven.source += "\n";
        for (name, header) in compile(program).iter().flat_map(nondet_functions) {
            let number = if name.ends_with("bool") { "number & 1" } else { "number" };
            driven.source += &format!(
                "{header} {{ int number = 0; scanf(\"%d\", &number); return {number}; }}\n"
            );
        }
        if self.function.is_some() {
            driven.source +=
                &format!("void {ENTRY}(void) {{\nint stepcheck_number = 0;\n{}}}\n", self.body);
            driven.entry = Some(ENTRY.into());
        }
        driven
    }
}

/// Each with the head of a definition.
fn nondet_functions(program: &Program) -> BTreeMap<&str, String> {
    let instrs =
        program.functions.iter().flat_map(|each| &each.blocks).flat_map(|each| &each.instrs);
    let functions = instrs.filter_map(|instr| match &instr.kind {
        InstrKind::Havoc { var, origin: Origin::Nondet(name) } => {
            Some((&**name, program.types.declaration(program[*var].ty, &format!("{name}(void)"))))
        }
        _ => None,
    });
    functions.collect()
}

/// As they were declared: the lowered function takes a struct by its address.
fn parameters<'a>(program: &'a Program, source: &str, name: &str) -> Vec<&'a Var> {
    let function = program.functions.iter().find(|function| &*function.name == name);
    let declared = function.into_iter().flat_map(|function| {
        let head = function.span.start + function.span.text(source).find('{').unwrap_or(0) as u32;
        let vars = function.params.iter().chain(&function.locals).map(|&var| &program[var]);
        vars.filter(move |var| !var.is_temporary && var.span.start < head)
    });
    declared.map(|var| (var.span, var)).collect::<BTreeMap<_, _>>().into_values().collect()
}

/// The word before a parameter's name.
fn type_name<'a>(program: &'a c::Program, parameter: &Var) -> &'a str {
    let before = program.source.get(..parameter.span.start as usize).unwrap_or_default();
    let mut words = before.rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.find(|word| !["", "const", "restrict", "volatile"].contains(word)).unwrap_or_default()
}

fn show_string(place: &str) -> String {
    format!(r#"printf("\"%s\"", {place});"#)
}

/// Statements that fill a place from the input, and that print it as C would initialise it.
#[derive(Default)]
struct Code {
    read: String,
    show: String,
    numbers: usize,
}

impl Code {
    /// `None` for a pointer or a union, where it is not clear what to put in or to compare.
    fn of(types: &Types, ty: TypeId, place: &str) -> Option<Self> {
        let read = |place: &str, value: &str| {
            format!("scanf(\"%d\", &stepcheck_number); {place} = {value};\n")
        };
        let number = |format: &str, cast: &str| Self {
            read: read(place, "stepcheck_number"),
            show: format!("printf(\"{format}\", ({cast}) {place});\n"),
            numbers: 1,
        };
        match types[ty] {
            Type::Int(_) => Some(number("%lld", "long long")),
            // Six digits, so that another order of the same sums is not a difference.
            Type::Float | Type::Double | Type::LongDouble => Some(number("%g", "double")),
            Type::Array(_, Length::Fixed(length)) if length > MOST_NUMBERS as u64 => None,
            Type::Array(TypeId::CHAR, Length::Fixed(length)) => {
                let letter = format!("{LETTERS}[stepcheck_number & 7]");
                let reads =
                    (1..length).map(|next| read(&format!("{place}[{}]", next - 1), &letter));
                let numbers = length.saturating_sub(1) as usize;
                Some(Self { read: reads.collect(), show: show_string(place), numbers })
            }
            Type::Array(element, Length::Fixed(length)) => {
                Self::braced(types, (0..length).map(|index| (element, format!("{place}[{index}]"))))
            }
            Type::Record(id) if !types[id].is_union => {
                // The members of an anonymous member are reached directly.
                let member = |name: Option<&str>| {
                    name.map_or(place.into(), |name| format!("{place}.{name}"))
                };
                Self::braced(
                    types,
                    types[id].fields.iter().map(|field| (field.ty, member(field.name.as_deref()))),
                )
            }
            _ => None,
        }
    }

    /// If `ty` points to a struct whose only pointer leads to another like it: a list of up to
    /// `most` nodes, shown as `3 -> 1 -> NULL`.
    fn list(types: &Types, ty: TypeId, place: &str, most: u64) -> Option<Self> {
        let Type::Pointer(node) = types[ty] else { return None };
        let Type::Record(id) = types[node] else { return None };
        let (links, data): (Vec<_>, Vec<_>) =
            types[id].fields.iter().partition(|field| field.ty == ty);
        let ([link], false) = (&links[..], types[id].is_union) else { return None };
        let (next, node) = (link.name.as_deref()?, types.declaration(ty, "stepcheck_node"));
        let members = data
            .iter()
            .map(|field| Some((field.ty, format!("stepcheck_node->{}", field.name.as_deref()?))));
        let Self { read, show, numbers } = match &members.collect::<Option<Vec<_>>>()?[..] {
            [(ty, only)] => Self::of(types, *ty, only)?,
            all => Self::braced(types, all.iter().cloned())?,
        };
        let read = format!(
            r#"scanf("%d", &stepcheck_number);
            for (int stepcheck_left = (unsigned) stepcheck_number % ({most} + 1); stepcheck_left > 0; stepcheck_left--) {{
                {node} = malloc(sizeof *stepcheck_node);
                {read} stepcheck_node->{next} = {place}; {place} = stepcheck_node;
            }}
            "#
        );
        // A wrong answer may have made a circle.
        let show = format!(
            r#"{{ {node} = {place};
            for (int stepcheck_left = {MOST_NODES}; stepcheck_node && stepcheck_left > 0; stepcheck_left--) {{
                {show} printf(" -> "); stepcheck_node = stepcheck_node->{next};
            }}
            if (stepcheck_node) printf("..."); else printf("NULL"); }}
            "#
        );
        Some(Self { read, show, numbers: 1 + most as usize * numbers })
    }

    fn braced(types: &Types, parts: impl Iterator<Item = (TypeId, String)>) -> Option<Self> {
        let (mut whole, mut shows) = (Self::default(), Vec::new());
        for (ty, place) in parts {
            let Self { read, show, numbers } = Self::of(types, ty, &place)?;
            whole.read += &read;
            whole.numbers = Some(whole.numbers + numbers).filter(|&sum| sum <= MOST_NUMBERS)?;
            shows.push(show);
        }
        whole.show = format!(r#"printf("{{"); {} printf("}}");"#, shows.join(r#"printf(", ");"#));
        Some(whole)
    }
}
