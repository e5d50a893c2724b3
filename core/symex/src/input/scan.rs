//! `scanf`: each item is tried if all before it matched.

use crate::data::{Read, Token};
use crate::expr::is_signed;
use crate::{Draw, Pointer, Requirement, State, Symex, Value};
use stepcheck_c::ir::{CheckKind, Conversion, Place, Scalar, ScanItem, Site, VarId};
use stepcheck_solver::{Sort, Term};

/// The classes of conversions: numbers come before literals, and sets after.
const FIRST_LITERAL_CLASS: u16 = 0x100;
pub(super) const FIRST_SET_CLASS: u16 = 0x200;

/// One call in progress.
pub(super) struct Scan {
    pub site: Site,
    /// Whether every item so far has matched.
    pub going: Term,
    /// Whether the text read so far fits its objects.
    fits: Term,
    /// A bound on the length of a word, if there is one.
    pub longest: Option<Term>,
}

/// A target, evaluated before the call.
pub(crate) enum Destination {
    Var(VarId),
    Memory(Pointer),
    Nowhere,
}

impl Symex {
    pub(crate) fn scan(
        &self,
        state: &mut State,
        site: Site,
        result: Option<VarId>,
        items: &[ScanItem],
    ) -> Option<Requirement> {
        let destination = |item: &ScanItem| match item.target {
            Some(Place::Var(var)) => Destination::Var(var),
            Some(Place::Memory(pointer)) => Destination::Memory(self.pointer(state, pointer)),
            None => Destination::Nowhere,
        };
        let placed: Vec<_> = items.iter().map(|item| (item.clone(), destination(item))).collect();
        let holds = self.scan_into(state, site, result, &placed, None);
        items
            .iter()
            .any(reads_text)
            .then_some(Requirement { kind: Some(CheckKind::Library), holds })
    }

    /// Returns that the text read fits its objects.
    pub(crate) fn scan_into(
        &self,
        state: &mut State,
        site: Site,
        result: Option<VarId>,
        items: &[(ScanItem, Destination)],
        longest: Option<Term>,
    ) -> Term {
        let terms = &*self.terms;
        let sort = result
            .and_then(|result| self.program[result].plain)
            .map_or(Sort::Bits(8), |ty| self.sort(ty));
        let mut scan = Scan { site, going: Term::TRUE, fits: Term::TRUE, longest };
        let (mut count, mut stored) = (terms.number(sort, 0), 0);
        for (item, destination) in items {
            if item.is_line {
                self.scan_line(state, &mut scan, item, destination);
                continue;
            }
            let counts = !matches!(item.conversion, Conversion::Space | Conversion::Count { .. });
            if matches!(
                item.conversion,
                Conversion::Int { .. } | Conversion::Float { .. } | Conversion::Word
            ) {
                self.skip_space(state, &scan);
            }
            if counts && stored == 0 {
                let ended = terms.and(scan.going, terms.not(self.has_input(state)));
                count = terms.ite(ended, terms.number(sort, -1), count);
            }
            self.scan_item(state, &mut scan, item, destination);
            // What only a failed read leaves unset is not reported.
            if let Destination::Memory(pointer) = destination {
                let size = item.conversion.stored_type().map(|ty| self.shape(ty).size);
                let when = if size.is_some() { Term::TRUE } else { terms.not(scan.going) };
                self.mark_set(state, pointer, size.map(|size| self.offset(size.into())), when);
            }
            if counts && !matches!(destination, Destination::Nowhere) {
                stored += 1;
                count = terms.ite(scan.going, terms.number(sort, stored), count);
            }
        }
        if let Some(result) = result {
            self.assign(state, result, count.into());
        }
        scan.fits
    }

    fn scan_item(
        &self,
        state: &mut State,
        scan: &mut Scan,
        item: &ScanItem,
        destination: &Destination,
    ) {
        let terms = &*self.terms;
        match item.conversion {
            Conversion::Space => self.skip_space(state, scan),
            Conversion::Literal(byte) => {
                self.attempt(
                    state,
                    scan,
                    None,
                    FIRST_LITERAL_CLASS + u16::from(byte),
                    Token::Byte(terms.bits(8, byte.into())),
                );
                self.consume(state, scan.going, Term::FALSE);
            }
            Conversion::Int { radix, ty } => {
                self.scan_number(
                    state,
                    scan,
                    item,
                    destination,
                    ty,
                    if radix == 0 { 1 } else { radix },
                );
            }
            Conversion::Float { ty } => self.scan_number(state, scan, item, destination, ty, 0),
            Conversion::Count { ty } => {
                self.deliver(state, destination, 0, ty, self.arbitrary(ty).0, scan.going)
            }
            Conversion::Chars => {
                let var = if let Destination::Var(var) = *destination { Some(var) } else { None };
                let width = item.width.unwrap_or(1).min(crate::limits::BOUNDED_BLOCK as u32);
                let mut going = scan.going;
                for ahead in 0..i64::from(width) {
                    let byte;
                    (going, byte) = self.read_byte(state, scan.site, var, going);
                    if ahead == 0 {
                        scan.going = going;
                    }
                    self.require_room(state, scan, destination, self.offset(ahead + 1), going);
                    self.deliver(state, destination, ahead, BYTE, byte.into(), going);
                }
            }
            Conversion::Word => {
                let members =
                    std::array::from_fn(|byte| !matches!(byte as u8, b'\t'..=b'\r' | b' '));
                self.scan_text(state, scan, item, destination, &members);
            }
            Conversion::Set(ref members) => self.scan_text(state, scan, item, destination, members),
        }
    }

    fn skip_space(&self, state: &mut State, scan: &Scan) {
        let (terms, stream) = (&*self.terms, &mut state.stream);
        let ok = terms.and(scan.going, terms.not(stream.next_is_no_space));
        stream.next_is_no_digit = terms.and(stream.next_is_no_digit, terms.not(ok));
        if !self.settings.count_input {
            // What a literal or a set refused may be white space that runs to the end.
            let was_refused = terms.ule(terms.bits(16, FIRST_LITERAL_CLASS.into()), stream.refused);
            let ends = terms.all([ok, was_refused, terms.var(Sort::Bool)]);
            stream.left = terms.and(stream.left, terms.not(ends));
        }
        stream.refused = terms.ite(ok, terms.bits(16, 0), stream.refused);
        stream.next_is_no_space = terms.or(stream.next_is_no_space, scan.going);
        let read = Read::new(scan.site, ok, Token::Space, state.stream.is_file);
        self.draw(state, Draw::Read(read));
    }

    /// Tries to match a token that the next byte may not suit; `class` tells apart the conversions
    /// that different bytes suit, and is 0 if all do.
    pub(super) fn attempt(
        &self,
        state: &mut State,
        scan: &mut Scan,
        var: Option<VarId>,
        class: u16,
        token: Token,
    ) {
        let terms = &*self.terms;
        let (tried, class_term) =
            (terms.and(scan.going, self.has_input(state)), terms.bits(16, class.into()));
        let ended = terms.and(scan.going, terms.not(self.has_input(state)));
        let open = terms.ne(state.stream.refused, class_term);
        let matches = if class == 0 { Term::TRUE } else { terms.and(open, terms.var(Sort::Bool)) };
        let refused = terms.and(tried, terms.not(matches));
        let signed = matches!(token, Token::Number { .. });
        let eats_sign =
            if signed { terms.all([refused, open, terms.var(Sort::Bool)]) } else { Term::FALSE };
        scan.going = terms.and(tried, matches);
        let stream = &mut state.stream;
        stream.refused = terms.ite(refused, class_term, stream.refused);
        if signed {
            stream.next_is_no_digit =
                terms.or(stream.next_is_no_digit, terms.and(refused, (class != 2 + 8).into()));
            self.consume(state, eats_sign, Term::FALSE);
        }
        let read = Read::new(scan.site, scan.going, token, state.stream.is_file);
        self.draw(state, Draw::Read(Read { var, refused, ended, eats_sign, ..read }));
    }

    /// `radix` is 0 for a float, and 1 for `%i`.
    fn scan_number(
        &self,
        state: &mut State,
        scan: &mut Scan,
        item: &ScanItem,
        destination: &Destination,
        ty: Scalar,
        radix: u8,
    ) {
        let terms = &*self.terms;
        let mut value = terms.var(self.sort(ty));
        if let (Some(digits @ 1..=18), 10, Some(int)) =
            (item.width, radix, ty.int().filter(|_| is_signed(ty)))
        {
            let (least, most) = ((1 - 10i128.pow(digits - 1)), 10i128.pow(digits) - 1);
            if most <= int.max() {
                let fits = terms.and(
                    terms.le(terms.like(value, least), value),
                    terms.le(value, terms.like(value, most)),
                );
                value = terms.ite(fits, value, terms.like(value, 0));
            }
        }
        let var = if let Destination::Var(var) = *destination { Some(var) } else { None };
        let token = Token::Number { value, ty, radix: if radix == 1 { 10 } else { radix } };
        self.attempt(state, scan, var, 2 + u16::from(radix), token);
        let takes_all_digits = match radix {
            _ if item.width.is_some() => Term::FALSE,
            // A digit may follow `inf` or `nan`.
            0 => {
                let infinity = self.float_constant(terms.sort(value), f64::INFINITY);
                terms.ne(terms.bit_and(value, infinity), infinity)
            }
            _ => matches!(radix, 10 | 16).into(),
        };
        self.consume(state, scan.going, takes_all_digits);
        self.deliver(state, destination, 0, ty, value.into(), scan.going);
    }

    /// For the `size` bytes of text that are written if `when` holds.
    pub(super) fn require_room(
        &self,
        state: &mut State,
        scan: &mut Scan,
        destination: &Destination,
        size: Term,
        when: Term,
    ) {
        let room = match destination {
            Destination::Memory(pointer) => self.is_valid(state, pointer, size, true),
            Destination::Var(_) => self.at_most(size, self.offset(1)),
            Destination::Nowhere => Term::TRUE,
        };
        scan.fits = self.terms.and(scan.fits, self.terms.implies(when, room));
        if let Destination::Memory(pointer) = destination {
            self.mark_set(state, pointer, Some(size), when);
        }
    }

    pub(super) fn deliver(
        &self,
        state: &mut State,
        destination: &Destination,
        ahead: i64,
        ty: Scalar,
        value: Value,
        when: Term,
    ) {
        match *destination {
            Destination::Var(var) if ahead == 0 => {
                let Some(own) = self.program[var].plain else { return };
                let old = self.var(state, var).cloned().unwrap_or_else(|| self.arbitrary(own).0);
                self.assign(state, var, self.choose(when, &self.convert(value, ty, own), &old));
            }
            Destination::Memory(ref pointer) => {
                self.replace(
                    state,
                    &self.moved(pointer, self.offset(ahead)),
                    self.shape(ty).size,
                    &value,
                    when,
                );
            }
            _ => {}
        }
    }
}

pub(super) const BYTE: Scalar =
    Scalar::Int(stepcheck_c::ir::IntType { bits: 8, signed: false, ideal: false });

/// Whether an item may overrun its target.
pub(crate) fn reads_text(item: &ScanItem) -> bool {
    let several = item.conversion == Conversion::Chars && item.width.is_some_and(|width| width > 1);
    item.target.is_some()
        && (several || matches!(item.conversion, Conversion::Word | Conversion::Set(_)))
}
