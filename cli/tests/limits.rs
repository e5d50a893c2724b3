//! Analyses that are stopped before they are complete.

mod common;

use common::stepcheck;

#[test]
fn a_timeout_says_so_and_exits_with_3() {
    let program =
        "void f(unsigned long n) { while (n > 1) n = n % 2 ? 3 * n + 1 : n / 2; assert(n < 2); }";
    let model = "Agent A Vars: x : 0..9; end Vars Actions = {a}; Protocol: Other : {a}; end Protocol
        Evolution: end Evolution end Agent Evaluation end Evaluation InitStates A.x = 0; end InitStates";
    let commands: [(&[&str], &str); 4] = [
        (&["bmc", "-"], program),
        (&["loops", "-"], program),
        (&["atl", "-"], model),
        (&["game", "go", "--size", "5x5"], ""),
    ];
    for (command, input) in commands {
        let said = stepcheck(&[command, &["--timeout", "0"]].concat(), input);
        assert!(said.stdout.contains("Time ran out before"), "{command:?}: {}", said.stdout);
        let answer = stepcheck(&[command, &["--timeout", "0", "--json"]].concat(), input);
        assert_eq!((said.status, answer.status), (3, 3), "{command:?}");
        assert_eq!(answer.json()["stopped"], "Timeout");
    }
}

#[test]
fn an_analysis_that_ends_in_time_was_not_stopped() {
    let answer = stepcheck(&["bmc", "-", "--json"], "assert(1 + 1 == 2);");
    assert_eq!((answer.status, answer.json()["stopped"].is_null()), (0, true));
}
