//! Links the files of a program. Each has a file scope of its own, and shares with the others the
//! functions and variables that it does not declare `static`.

use super::nodes::defined_functions;
use super::*;
use crate::syntax::Storage;

impl Lowerer<'_> {
    pub(super) fn units(&mut self, units: &[Vec<Node>]) -> Result<()> {
        if let [only] = units {
            return self.file(only);
        }
        let shared: FxHashSet<_> = units.iter().flat_map(|unit| shared_functions(unit)).collect();
        let (mut linked, mut private_functions) = (Scope::default(), Vec::new());
        for unit in units {
            let private = private_names(unit);
            self.defined = shared.iter().cloned().chain(defined_functions(unit)).collect();
            self.first_own_var = self.program.vars.len();
            let hidden = self.unlink(&private);
            self.file(unit)?;
            private_functions.extend(self.unlink(&private).functions);
            self.function_ids.extend(hidden.functions);
            self.globals.extend(hidden.variables);
            // As within one file, a function must be declared alike wherever it is declared.
            let own = std::mem::replace(&mut self.scopes[0], linked);
            for name in unit.iter().flat_map(leaves).filter(|name| !private.contains(&name.text)) {
                if let Some(&Symbol::Function(ty)) = own.names.get(&name.text) {
                    self.declare_function(name, ty)?;
                }
            }
            linked = std::mem::take(&mut self.scopes[0]);
        }
        // A run may start in a `static` function.
        for (key, id) in private_functions {
            self.function_ids.entry(key).or_insert(id);
        }
        Ok(())
    }

    /// Takes away what these names mean to the linker.
    fn unlink(&mut self, names: &FxHashSet<Rc<str>>) -> Linked {
        let is_named = |key: &(Rc<str>, bool), _: &mut _| !key.1 && names.contains(&key.0);
        Linked {
            functions: self.function_ids.extract_if(is_named).collect(),
            variables: self.globals.extract_if(|name, _| names.contains(name)).collect(),
        }
    }

    /// Two files that declare the same struct have two types. This gives a variable from an
    /// earlier file the type that the present file knows it by.
    pub(super) fn adopt_type(&mut self, var: VarId, mut ty: TypeId) {
        let old = self.program[var].ty;
        if let (&Type::Array(_, length), &Type::Array(element, Length::Unknown)) =
            (&self.types()[old], &self.types()[ty])
        {
            ty = self.program.types.intern(Type::Array(element, length));
        }
        let sizes = [old, ty].map(|ty| self.types().size(ty));
        if var.index() < self.first_own_var
            && self.type_name(old) == self.type_name(ty)
            && (sizes[0].is_none() || sizes[0] == sizes[1])
        {
            self.program[var].ty = ty;
        }
    }
}

struct Linked {
    functions: Vec<((Rc<str>, bool), FunctionId)>,
    variables: Vec<(Rc<str>, VarId)>,
}

fn shared_functions(unit: &[Node]) -> impl Iterator<Item = Rc<str>> {
    let private = private_names(unit);
    defined_functions(unit).filter(move |name| !private.contains(name))
}

fn private_names(unit: &[Node]) -> FxHashSet<Rc<str>> {
    let is_static = |item: &&Node| {
        matches!(item.kind, Kind::Declaration | Kind::FunctionDefinition)
            && item.specifiers.as_ref().is_some_and(|words| words.storage == Storage::Static)
    };
    let declarators = unit.iter().filter(is_static).flat_map(|item| &item.children[1..]);
    declarators.filter_map(nodes::name_of).map(|name| name.token.text.clone()).collect()
}

fn leaves(item: &Node) -> impl Iterator<Item = &Token> {
    item.descendants().filter(|node| node.kind == Kind::Leaf).map(|leaf| &leaf.token)
}
