//! Recursive descent over the sections of an ISPL file. Each rule stands above its function.

use super::expression::expression;
use super::lexer::Lexer;
use super::slips::{SECTIONS, missing_end, misspelt, unclosed};
use super::syntax::{Agent, Checked, Declaration, Expression, File, Name, Type};
use stepcheck_protocol::models::Refusal;
use stepcheck_protocol::{Diagnostic, Fix, Span};

/// file = [ semantics ] agent { agent } Evaluation InitStates [ Groups ] [ Fairness ] Formulae
pub fn parse(source: &str) -> Checked<File<'_>> {
    let lexer = &mut Lexer::new(source);
    if lexer.at("") {
        return Err(Diagnostic::general(Refusal::Empty));
    }
    let mut file = File { single_assignment: semantics(lexer)?, ..File::default() };
    while file.agents.is_empty() || lexer.at("Agent") {
        file.agents.push(agent(lexer)?);
    }
    file.propositions = section(lexer, "Evaluation", |lexer| {
        let name = lexer.name()?;
        lexer.expect("if")?;
        Ok((name, expression(lexer)?))
    })?;
    file.initial = section(lexer, "InitStates", expression)?;
    file.groups = optional(lexer, "Groups", |lexer| {
        let name = lexer.name()?;
        lexer.expect("=")?;
        Ok((name, names(lexer)?))
    })?;
    file.fairness = optional(lexer, "Fairness", formula)?;
    if !lexer.at("") {
        file.formulas = section(lexer, "Formulae", formula)?;
    }
    if lexer.at("") {
        Ok(file)
    } else {
        Err(lexer.unexpected(|found| Refusal::TextAfterEnd { found }))
    }
}

/// semantics = "Semantics" "=" ( "SingleAssignment" | "SA" | "MultiAssignment" | "MA" ) ";"
fn semantics(lexer: &mut Lexer) -> Checked<bool> {
    if !lexer.eat("Semantics") {
        return Ok(false);
    }
    lexer.expect("=")?;
    let single = lexer.eat("SingleAssignment") || lexer.eat("SA");
    if !(single || lexer.eat("MultiAssignment") || lexer.eat("MA")) {
        return Err(lexer.expected("SingleAssignment / MultiAssignment"));
    }
    lexer.expect(";")?;
    Ok(single)
}

/// agent = "Agent" name [ Lobsvars ] [ Obsvars ] [ Vars ] [ RedStates ] Actions Protocol Evolution
fn agent<'a>(lexer: &mut Lexer<'a>) -> Checked<Agent<'a>> {
    keyword(lexer, "Agent")?;
    let mut agent = Agent { name: lexer.name()?, ..Agent::default() };
    if lexer.at("Lobsvars") {
        agent.observes = named_set(lexer, "Lobsvars")?;
    }
    if agent.name.text == "Environment" {
        agent.variables = optional(lexer, "Obsvars", |lexer| declaration(lexer, true))?;
    } else if let Some(slip) =
        misspelt(agent.name, &["Environment"]).filter(|_| lexer.at("Obsvars"))
    {
        return Err(slip);
    }
    agent.variables.extend(optional(lexer, "Vars", |lexer| declaration(lexer, false))?);
    agent.red = optional(lexer, "RedStates", expression)?;
    agent.actions = named_set(lexer, "Actions")?;
    agent.protocol_span = lexer.next.span;
    agent.protocol = section(lexer, "Protocol", protocol_line)?;
    agent.evolution = section(lexer, "Evolution", |lexer| {
        let assignments = expression(lexer)?;
        lexer.expect("if")?;
        Ok((assignments, expression(lexer)?))
    })?;
    if !lexer.at("end") {
        let mut after = lexer.clone();
        let is_next = after.eat("Agent") && !after.on_new_line() && after.at_name();
        let slip = if is_next {
            Some(missing_end(lexer.previous, "Agent"))
        } else {
            unclosed(lexer.clone(), "Agent")
        };
        return Err(slip.unwrap_or_else(|| lexer.expected("end Agent")));
    }
    close(lexer, "Agent")?;
    Ok(agent)
}

/// declaration = name ":" ( "boolean" | names | number ".." number )
fn declaration<'a>(lexer: &mut Lexer<'a>, public: bool) -> Checked<Declaration<'a>> {
    let name = lexer.name()?;
    lexer.expect(":")?;
    let kind = if lexer.eat("boolean") {
        Type::Boolean
    } else if lexer.at("{") {
        Type::Names(names(lexer)?)
    } else if lexer.at_name() {
        return Err(lexer.expected("boolean / {a, b} / 0..9"));
    } else {
        let least = lexer.number()?;
        lexer.expect("..")?;
        Type::Range(least, lexer.number()?)
    };
    Ok(Declaration { name, kind, public })
}

/// protocol line = ( "Other" | expression ) ":" names
fn protocol_line<'a>(lexer: &mut Lexer<'a>) -> Checked<(Option<Expression<'a>>, Vec<Name<'a>>)> {
    let condition = if lexer.eat("Other") { None } else { Some(expression(lexer)?) };
    lexer.expect(":")?;
    Ok((condition, names(lexer)?))
}

/// The place of a formula: everything up to the next semicolon.
fn formula(lexer: &mut Lexer) -> Checked<Span> {
    let start = lexer.next.span;
    if lexer.at("LDL") || lexer.at("CDL") {
        let refusal = Refusal::Formula(stepcheck_protocol::fixpoint::FormulaError::NoDynamicLogic);
        return Err(Diagnostic::at(start, refusal));
    }
    while !["", ";", "end", "Formulae"].contains(&lexer.next.text) {
        lexer.advance();
        // As for MCMAS this is a comment, but one that has swallowed the formula's semicolon.
        let rest = lexer.gap().lines().next().unwrap_or_default();
        if rest.trim_start().starts_with("-->") && rest.contains(';') && !lexer.at(";") {
            let start = lexer.previous.end as usize + rest.len() - rest.trim_start().len();
            let span = Span::new(start, start + "-->".len());
            let fixes = vec![Fix { span, replacement: "->".into() }];
            return Err(Diagnostic { fixes, ..Diagnostic::at(span, Refusal::ArrowIsComment) });
        }
    }
    Ok(start.cover(lexer.previous))
}

/// named set = keyword "=" names ";"
fn named_set<'a>(lexer: &mut Lexer<'a>, name: &str) -> Checked<Vec<Name<'a>>> {
    keyword(lexer, name)?;
    lexer.expect("=")?;
    let names = names(lexer)?;
    lexer.expect(";")?;
    Ok(names)
}

/// names = "{" [ name { "," name } ] "}"
fn names<'a>(lexer: &mut Lexer<'a>) -> Checked<Vec<Name<'a>>> {
    lexer.expect("{")?;
    let mut names = Vec::new();
    while !lexer.eat("}") {
        if !names.is_empty() && !lexer.eat(",") {
            return Err(lexer.expected(", / }"));
        }
        names.push(lexer.name()?);
    }
    Ok(names)
}

/// section = keyword [ ":" ] { item ";" } "end" keyword
fn section<'a, T>(
    lexer: &mut Lexer<'a>,
    name: &str,
    item: impl Fn(&mut Lexer<'a>) -> Checked<T>,
) -> Checked<Vec<T>> {
    keyword(lexer, name)?;
    lexer.eat(":");
    let mut items = Vec::new();
    while !lexer.at("end") {
        if lexer.at("") {
            return Err(lexer.expected(&format!("end {name}")));
        }
        let start = lexer.clone();
        let read = item(lexer).and_then(|item| lexer.expect(";").map(|()| item));
        items.push(read.map_err(|refusal| unclosed(start, name).unwrap_or(refusal))?);
    }
    close(lexer, name)?;
    Ok(items)
}

/// Reads the `end` that comes next, and the name of the section that it closes.
fn close(lexer: &mut Lexer, name: &str) -> Checked<()> {
    let before = lexer.previous;
    lexer.advance();
    match keyword(lexer, name) {
        Err(_) if name == "Evolution" && lexer.at("Agent") => Err(missing_end(before, name)),
        Err(_) if lexer.on_new_line() && SECTIONS.contains(&lexer.next.text) => {
            let fixes = vec![Fix { span: lexer.previous, replacement: format!("end {name}") }];
            let refusal =
                Refusal::Expected { expected: format!("end {name}"), found: "end".into() };
            Err(Diagnostic { fixes, ..Diagnostic::at(lexer.previous, refusal) })
        }
        closed => closed,
    }
}

/// Reads a section's name. A slip in that of an optional section shows here too, as it was skipped.
fn keyword(lexer: &mut Lexer, name: &str) -> Checked<()> {
    lexer.expect(name).map_err(|refusal| misspelt(lexer.next, &SECTIONS).unwrap_or(refusal))
}

fn optional<'a, T>(
    lexer: &mut Lexer<'a>,
    keyword: &str,
    item: impl Fn(&mut Lexer<'a>) -> Checked<T>,
) -> Checked<Vec<T>> {
    if lexer.next.text.eq_ignore_ascii_case(keyword) {
        section(lexer, keyword, item)
    } else {
        Ok(Vec::new())
    }
}
