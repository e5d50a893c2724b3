//! The panes that are text: loops, counts of paths, classes and patterns.

use super::record::STAGES;
use super::scene::{Hover, Scene, block_name};
use crate::frame::{Prose, Tone, badge};
use stepcheck_protocol::IntModel;
use stepcheck_protocol::loops::{AbstractPath, Ending, LoopInfo, NodeId, Step};
use stepcheck_words::{grouped, say};
use yew::prelude::*;

/// Blocks of one path that are written out; of a longer one, the last.
const BLOCKS_LISTED: usize = 60;

pub fn count_text(count: f64) -> String {
    if count < 1e15 { grouped(count as u64) } else { format!("{count:.1e}") }
}

impl Scene<'_> {
    /// The steps of this stage so far, each with its number in the stage.
    fn so_far(&self) -> impl Iterator<Item = (usize, &Step)> {
        self.record.steps[..=self.position]
            .iter()
            .filter(|step| step.stage() == self.step.stage())
            .enumerate()
    }

    fn note(&self, id: &str) -> Html {
        html! { <p class="soft"><Prose text={say!(self.words, id, times = self.graph.max_times)} /></p> }
    }

    fn card(&self, number: usize, step: &Step, body: Html) -> Html {
        let onclick = self.props.go_to(STAGES[usize::from(step.stage()) - 1], number);
        html! { <div class={classes!("loops-card", std::ptr::eq(step, self.step).then_some("current"))} {onclick}>{ body }</div> }
    }

    /// Blocks in a row, underlined from `matched` on.
    fn chips(&self, blocks: &[u32], matched: usize, after: Html) -> Html {
        let skipped = blocks.len().saturating_sub(BLOCKS_LISTED);
        let chip = |(at, &block): (usize, &u32)| {
            let [onmouseenter, onmouseleave] = self.hovering(Hover::Block(block));
            let class = classes!(
                "chip",
                (at >= matched).then_some("matched"),
                self.is_hovered(block).then_some("hover")
            );
            html! { <span {class} {onmouseenter} {onmouseleave}>{ block_name(block) }</span> }
        };
        html! { <p class="loops-chips">if skipped > 0 { { "… " } }{ for blocks.iter().enumerate().skip(skipped).map(chip) }{ after }</p> }
    }

    fn abstract_path(&self, path: &AbstractPath, matched: usize) -> Html {
        let leaves = self.record.node(path.leaf).ending == Ending::Leaves;
        let (tone, id) =
            if leaves { ("good", "loops-legend-leaves") } else { ("warn", "loops-legend-bound") };
        self.chips(
            &path.blocks,
            matched,
            html! { <span class={classes!("ending", tone)}>{ self.words.say(id) }</span> },
        )
    }

    pub fn loops(&self) -> Html {
        let entry = |(number, step): (usize, &Step)| {
            let &Step::Loop(at) = step else { return None };
            let LoopInfo { head, class, blocks, .. } = &self.graph.loops[at as usize];
            let (first, last) = (*blocks)?;
            let body = html! {
                <>
                    <code>{ head.text(self.source) }</code>
                    { self.chips(&(first..=last).collect::<Vec<_>>(), usize::MAX, Html::default()) }
                    <p class="row">
                        <Prose text={self.words.say(&format!("loops-class-{class}"))} />
                        if at == self.graph.focus { { badge(Tone::Info, self.words.say("loops-under-test")) } }
                    </p>
                </>
            };
            Some(self.card(number, step, body))
        };
        html! { <div class="stack padded">{ self.note("loops-about-graph") }{ for self.so_far().filter_map(entry) }</div> }
    }

    pub fn candidates(&self) -> Html {
        let entry = |(number, step): (usize, &Step)| {
            let Step::Candidates { rounds, count, example } = step else { return None };
            let title = say!(
                self.words,
                "loops-candidate-count",
                rounds = *rounds,
                count = count_text(*count),
                number = *count
            );
            Some(self.card(number, step, html! { <><h4>{ title }</h4>{ self.chips(example, usize::MAX, Html::default()) }</> }))
        };
        html! { <div class="stack padded">{ self.note("loops-about-paths") }if self.graph.is_inner { { self.note("loops-about-entries") } }{ for self.so_far().filter_map(entry) }</div> }
    }

    /// The inputs that take the path to a node, as a condition.
    pub fn inputs_of(&self, node: NodeId) -> String {
        let path = self.record.path_to(node);
        let mut parts: Vec<&str> = Vec::new();
        for (condition, _) in Self::conditions(&path).into_iter().filter(|part| !part.0.is_constant)
        {
            parts.extend((!parts.contains(&&condition.text[..])).then_some(&condition.text[..]));
        }
        if parts.is_empty() {
            self.words.say("loops-any-input")
        } else {
            format!("`{}`", parts.join(" && "))
        }
    }

    pub fn classes(&self) -> Html {
        let entry = |(number, step): (usize, &Step)| {
            let Step::Class(class) = step else { return None };
            let title = say!(
                self.words,
                "loops-class-title",
                number = number,
                inputs = self.inputs_of(class.node)
            );
            let paths = class.paths.iter().map(|path| self.abstract_path(path, usize::MAX));
            Some(self.card(
                number,
                step,
                html! { <><h4><Prose text={title} /></h4>{ for paths }</> },
            ))
        };
        html! { <div class="stack padded">{ self.note("loops-about-classes") }{ for self.so_far().filter_map(entry) }</div> }
    }

    pub fn patterns(&self) -> Html {
        let entry = |(number, step): (usize, &Step)| {
            let Step::Pattern(pattern) = step else { return None };
            let body = html! {
                <>
                    <p class="row">{ badge(Tone::Warn, self.words.say("loops-suspicion")) }<b>{ self.words.say(&format!("loops-pattern-{}", pattern.kind)) }</b></p>
                    <p><Prose text={say!(self.words, "loops-pattern-inputs", inputs = self.inputs_of(pattern.node))} /></p>
                    { self.abstract_path(&pattern.path, pattern.start as usize) }
                </>
            };
            Some(self.card(number, step, body))
        };
        let verdict =
            self.record.verdict(IntModel::Machine).map_or("unknown", |verdict| verdict.word());
        let nest = self.graph.loops[self.graph.focus as usize].span;
        let is_here = |verdict: &stepcheck_protocol::loops::Verdict| {
            verdict.divergence().is_none_or(|run| nest.contains(run.span))
        };
        let is_about_it = self.record.verdict(IntModel::Machine).is_some_and(is_here);
        let found = if *self.step == Step::NoPattern { "none" } else { "some" };
        html! {
            <div class="stack padded">
                { self.note("loops-about-patterns") }
                { for self.so_far().filter_map(entry) }
                if is_about_it { <p class="note info"><Prose text={self.words.say(&format!("loops-outcome-{found}-{verdict}"))} /></p> }
            </div>
        }
    }
}
