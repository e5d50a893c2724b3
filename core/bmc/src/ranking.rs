//! The order of findings: the mistake that ordinary input runs into comes first.

use crate::properties::{Place, Properties, PropertyId};
use std::cmp::Reverse;
use stepcheck_c::ir::CheckKind;
use stepcheck_protocol::bugs::Finding;
use stepcheck_protocol::c::Exception;

/// The first use of an unset value is no further down the list than this.
const UNSET_PLACE: usize = 2;

fn place(properties: &Properties, finding: &Finding) -> Place {
    properties[PropertyId(finding.property)]
}

/// Whether it is a crash or a failed assertion, on ordinary input and in its own right.
pub fn is_serious(properties: &Properties, finding: &Finding) -> bool {
    let kind = place(properties, finding).kind;
    caveats(finding) == (None, false) && !kind.is_slip() && kind != CheckKind::Leak
}

/// Of two runs that fail one property, that with the lesser is the better evidence.
pub fn caveats(finding: &Finding) -> (Option<Exception>, bool) {
    (finding.exception, finding.unset.is_some())
}

/// `hits` says for each property how readily typical input fails it.
pub fn rank(findings: &mut Vec<Finding>, properties: &Properties, hits: &[u32]) {
    findings.sort_by_key(|finding| {
        let (kind, hits) = (place(properties, finding).kind, hits[finding.property as usize]);
        let tier = match finding.exception {
            None if kind != CheckKind::Leak => 0,
            Some(Exception::World) => 1,
            None | Some(Exception::LongLine) => 2,
            Some(_) => 3,
        };
        let bound = finding.bound.unwrap_or(u32::MAX);
        (
            tier,
            kind == CheckKind::Leak,
            Reverse(hits),
            finding.exception,
            !kind.is_slip(),
            bound,
            finding.property,
        )
    });

    // One mistake may fail many properties. Its echoes follow the other mistakes of their tier.
    let (mut seen, mut firsts, mut echoes) = (Vec::<Place>::new(), Vec::new(), Vec::new());
    for finding in findings.drain(..) {
        let own = place(properties, &finding);
        let repeats = |earlier: &Place| match (earlier.kind, own.kind) {
            (CheckKind::Uninitialised, CheckKind::Uninitialised) => true,
            (CheckKind::Misuse, CheckKind::Library) => earlier.span.contains(own.span),
            _ => false,
        };
        if finding.exception.is_some() || own.kind == CheckKind::Leak {
            firsts.extend(echoes.extract_if(.., |echo: &mut Finding| echo.exception.is_none()));
        }
        let is_junk_overflow = own.kind == CheckKind::SignedOverflow && finding.unset.is_some();
        if is_junk_overflow || seen.iter().any(repeats) { &mut echoes } else { &mut firsts }
            .push(finding);
        seen.push(own);
    }
    findings.extend(firsts.into_iter().chain(echoes));

    // A cause comes before what it leads to.
    let is_unset = |finding: &Finding| place(properties, finding).kind == CheckKind::Uninitialised;
    if let Some(at) = findings.iter().position(is_unset) {
        let effect = findings.iter().position(|finding| finding.unset.is_some());
        let latest = if findings[at].exception.is_none() { at.min(UNSET_PLACE) } else { at };
        findings[effect.map_or(latest, |effect| effect.min(latest))..=at].rotate_right(1);
    }
}
