//! Problems, records and collections, as editors write them.

use stepcheck_board::sgf::{self, Collection};
use stepcheck_board::*;

/// White has three points in a row in the top left corner.
const THREE: &str = "AW[ab:db][da]AB[ac:ec][ea:eb]";

fn first_moves(setup: &Setup) -> Vec<(&str, Option<bool>)> {
    let tree = &setup.variations;
    tree.children(None)
        .map(|at| (tree.branches[at].name.as_str(), tree.branches[at].right))
        .collect()
}

#[test]
fn a_problem_opens_at_its_set_up_position() {
    for (text, proposed) in [
        (format!("(;SZ[19]{THREE}MA[bb]C[Kill.](;B[ba]C[RIGHT])(;B[aa];W[ba]))"), false),
        (format!("(;KM[]C[Kill.];{THREE}TR[bb](;B[ba]TE[1])(;B[aa];W[ba]))"), false),
        (format!("From: a (friend)\n(GM[1]{THREE}C[Kill.](;B[ba])(;B[aa];W[ba]C[失败]))"), true),
    ] {
        let setup = sgf::read(&text).unwrap();
        let Record { rules, state, history } = setup.record().unwrap();
        assert_eq!((state.turn, history.len(), setup.comment.as_str()), (Side::X, 0, "Kill."));
        assert_eq!((rules.stake().unwrap().1, setup.proposed), (Side::O, proposed));
        assert_eq!(setup.region, ["a19", "b19", "c19"]);
        assert_eq!(setup.window(&rules.grid), Window { columns: 0..6, rows: 0..4 });
        assert_eq!(first_moves(&setup), [("b19", Some(true)), ("a19", Some(false))]);
    }
}

#[test]
fn the_side_to_move_is_named_or_implied() {
    let named = ["PL[W]", ";W[ba]", "PL[B];W[ba]", "PL[2]C[Black to suffer]", "GN[White to live]"];
    let comments =
        ["Black played. White to live", "白先活", "白棋先行", "W to play", "White's turn"];
    for rest in named.map(String::from).into_iter().chain(comments.map(|it| format!("C[{it}]"))) {
        assert_eq!(
            sgf::read(&format!("(;{THREE}{rest})")).unwrap().to_move,
            Some(Side::O),
            "{rest}"
        );
    }
}

#[test]
fn gaps_in_the_wall_are_closed_away_from_the_group() {
    let setup = sgf::read("(;AW[ab:db]AB[ac:ec][eb])").unwrap();
    let grid = setup.record().unwrap().rules.grid;
    assert_eq!(setup.region[..5], ["a19", "b19", "c19", "d19", "e19"]);
    let (plugs, group) = (grid.all_named(&setup.plugs), grid.all_named(&["d18".into()]));
    assert!(!plugs.is_empty() && !plugs.meets(grid.around(group)), "{setup:?}");
    let again = sgf::read(&sgf::write(&setup).unwrap()).unwrap();
    assert_eq!(again, Setup { proposed: false, ..setup });
}

#[test]
fn hundreds_of_variations_are_read_and_written_back() {
    let lines: String = (0..600)
        .map(|line| format!("(;B[{}a];W[];B[]C[line {line}])", ["a", "b", "c"][line % 3]))
        .collect();
    let setup = sgf::read(&format!("(;{THREE}MA[bb]{lines})")).unwrap();
    assert_eq!(first_moves(&setup).len(), 600);
    let again = sgf::read(&sgf::write(&setup).unwrap()).unwrap();
    assert_eq!(again.variations.branches.len(), 1800);
    assert_eq!(again.variations.branches[1799].comment, "line 599");
}

#[test]
fn a_record_opens_at_its_end_and_keeps_its_moves() {
    let mut setup =
        sgf::read("(;PB[one]PW[two]KM[six];B[pd];W[dp](;B[pp];W[dd])(;B[dd]))").unwrap();
    assert_eq!(setup.played_moves(), ["q16", "d4", "q4", "d16"]);
    setup.go_to(1);
    setup.play("d4".into());
    assert_eq!((setup.record().unwrap().history.len(), setup.moves.len()), (2, 4));
    setup.play("k10".into());
    assert_eq!(setup.moves, ["q16", "d4", "k10"]);
}

#[test]
fn a_redundant_pl_leaves_the_ko_ban() {
    let setup = sgf::read("(;SZ[4]AB[ab][ba][bc]AW[bb][ca][cc][db];B[cb];PL[W])").unwrap();
    let Record { rules, state, .. } = setup.record().unwrap();
    assert_eq!(state.ko, rules.grid.named("b3"));
}

#[test]
fn a_collection_is_a_list() {
    let [one, two] = ["N[one]", "N[two]PL[W]"].map(|name| format!("(;{THREE}{name})"));
    for text in [format!("{one}\n{two}"), format!("(;SZ[19]{one}{two})")] {
        let book = Collection::parse(&text).unwrap();
        assert_eq!(book.titles(), ["one", "two"]);
        assert_eq!(book.open(1).unwrap().to_move, Some(Side::O));
        assert_eq!(book.open(2), Err(SetupError::NoSuchGame { number: 3, count: 2 }));
    }
}

#[test]
fn the_first_word_of_praise_or_blame_marks_a_line() {
    for lines in [
        "(;B[aa])(;B[ba]C[Black succeeds. White fails to make two eyes.])",
        "(;B[aa])(;B[ba]C[White fails.])",
        "(;B[aa])(;B[ba]C[Well done! Any other move is a mistake.])",
        "(;B[aa]C[The correct move is at b19.])(;B[ba])",
        "(;N[Wrong];B[aa];W[ba])(;C[正解图];B[ba])",
    ] {
        let setup = sgf::read(&format!("(;{THREE}{lines})")).unwrap();
        assert_eq!(first_moves(&setup), [("a19", Some(false)), ("b19", Some(true))], "{lines}");
    }
}

#[test]
fn other_marks_and_groups_do_not_distract_from_the_problem() {
    let two_eyes = "AW[oa:pb][qb:sb][ra]AB[na:nc][oc:sc]";
    for more in ["TR[ea]", "TR[ea][db]", "TR[db]SQ[aa]", two_eyes] {
        let setup = sgf::read(&format!("(;{THREE}{more})")).unwrap();
        assert_eq!(setup.region, ["a19", "b19", "c19"], "{more}");
    }
}

#[test]
fn a_record_with_stones_set_up_in_the_open_is_no_problem() {
    for start in ["AB[dd][pp]AW[dp][pd]", "HA[2]AB[dd][pp]TR[dd]"] {
        let setup = sgf::read(&format!("(;{start};W[qn];B[nq];W[cf])")).unwrap();
        assert_eq!((setup.target, setup.moves.len()), (None, 3), "{start}");
    }
}

#[test]
fn a_move_may_pose_the_problem_and_letters_are_kept() {
    let setup = sgf::read(&format!("(;{THREE}LB[ba:A];B[aa]C[White to play](;W[ba]))")).unwrap();
    assert_eq!((setup.to_move, first_moves(&setup)), (Some(Side::O), vec![("b19", Some(true))]));
    assert!(setup.position.starts_with("X..OX"));
    assert_eq!(sgf::read(&sgf::write(&setup).unwrap()).unwrap().letters["b19"], "A");
}
