//! Recursive descent over the sections of an ISPL file. Each rule stands above its function.

use super::expression::expression;
use super::lexer::Lexer;
use super::syntax::{Agent, Checked, Declaration, Expression, File, Name, Type};
use stepcheck_protocol::models::Refusal;
use stepcheck_protocol::{Diagnostic, Span};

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
    lexer.expect("Agent")?;
    let mut agent = Agent { name: lexer.name()?, ..Agent::default() };
    if lexer.at("Lobsvars") {
        agent.observes = named_set(lexer, "Lobsvars")?;
    }
    if agent.name.text == "Environment" {
        agent.variables = optional(lexer, "Obsvars", |lexer| declaration(lexer, true))?;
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
    lexer.expect("end")?;
    lexer.expect("Agent")?;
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
    while !["", ";", "end"].contains(&lexer.next.text) {
        lexer.advance();
    }
    Ok(start.cover(lexer.previous))
}

/// named set = keyword "=" names ";"
fn named_set<'a>(lexer: &mut Lexer<'a>, keyword: &str) -> Checked<Vec<Name<'a>>> {
    lexer.expect(keyword)?;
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
    keyword: &str,
    item: impl Fn(&mut Lexer<'a>) -> Checked<T>,
) -> Checked<Vec<T>> {
    lexer.expect(keyword)?;
    lexer.eat(":");
    let mut items = Vec::new();
    while !lexer.eat("end") {
        if lexer.at("") {
            return Err(lexer.expected(&format!("end {keyword}")));
        }
        items.push(item(lexer)?);
        lexer.expect(";")?;
    }
    lexer.expect(keyword)?;
    Ok(items)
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
