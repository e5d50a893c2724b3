//! Random `toy8` programs of two inputs, all of whose runs end.

use fastrand::Rng;

/// No loop's body runs more often than this.
pub const MOST_ROUNDS: u32 = 5;

struct Generator {
    rng: Rng,
    loops: u32,
}

pub fn program(seed: u64) -> String {
    let mut generator = Generator { rng: Rng::with_seed(seed), loops: 0 };
    let (helper, body) = (generator.expression(1), generator.block(2, false));
    format!(
        "#include <stdlib.h>\n#include <string.h>\n\
         int x, y, z, a[3] = {{1, 2, 3}}, *p = &z, *h, b[20]; unsigned u; struct {{ char c; long w; }} s;\n\
         int f(int k) {{ if (k > 3) return k; z++; return {helper}; }}\n\
         int g(int k) {{ return k > 0 ? g(k - 1) + b[k]++ : z; }}\n\
         int main(void) {{\nx = nondet_int(); y = nondet_int(); assume(y >= -1 && y <= 2);\n\
         h = calloc(2, 1);\n{body}end: assert({});\nfree(h);\n}}\n",
        generator.condition()
    )
}

impl Generator {
    fn pick(&mut self, options: &[&'static str]) -> &'static str {
        options[self.rng.usize(..options.len())]
    }

    fn place(&mut self) -> &'static str {
        self.pick(&[
            "x",
            "y",
            "z",
            "z",
            "u",
            "*p",
            "a[1]",
            "a[y & 1]",
            "a[u % 3]",
            "a[y]",
            "b[y + 2]",
            "s.c",
            "s.w",
            "h[z & 1]",
            "((char *)&s.w)[y & 1]",
        ])
    }

    fn expression(&mut self, depth: u32) -> String {
        match self.rng.u8(..6) {
            0 => self.pick(&["0", "1", "2", "3", "7", "100", "(-1)"]).into(),
            1 | 2 => self.place().into(),
            _ if depth == 0 => self.pick(&["x", "y", "z", "1", "2"]).into(),
            _ => {
                let operator = self.pick(&[
                    "+", "+", "-", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "<", "==",
                ]);
                format!(
                    "({} {operator} {})",
                    self.expression(depth - 1),
                    self.expression(depth - 1)
                )
            }
        }
    }

    fn condition(&mut self) -> String {
        let test = format!(
            "{} {} {}",
            self.expression(1),
            self.pick(&["<", "<=", "!=", "!=", "=="]),
            self.expression(0)
        );
        if self.rng.u8(..3) == 0 {
            format!("({test} {} {})", self.pick(&["&&", "||"]), self.condition())
        } else {
            test
        }
    }

    fn block(&mut self, depth: u32, in_loop: bool) -> String {
        (0..self.rng.u8(1..5)).map(|_| self.statement(depth, in_loop) + "\n").collect()
    }

    fn statement(&mut self, depth: u32, in_loop: bool) -> String {
        match self.rng.u8(..22) {
            0..3 if depth > 0 => format!(
                "if ({}) {{\n{}}} else {{\n{}}}",
                self.condition(),
                self.block(depth - 1, in_loop),
                self.block(0, in_loop)
            ),
            3..7 if depth > 0 => {
                self.loops += 1;
                let (id, limit) =
                    (self.loops, self.pick(&["2", "5", "(x & 3) + 1", "(y & 1) * 5"]));
                let body = self.block(depth - 1, true);
                match self.rng.u8(..3) {
                    0 => format!("{{ int n{id} = {limit}; do {{\n{body}}} while (--n{id} > 0); }}"),
                    _ => format!(
                        "for (int n{id} = {limit}, i{id} = 0; i{id} < n{id}; i{id}++) {{\n{body}}}"
                    ),
                }
            }
            7 if in_loop => {
                format!("if ({}) {}", self.condition(), self.pick(&["break;", "continue;"]))
            }
            8 => format!(
                "if ({}) {}",
                self.condition(),
                self.pick(&["return 0;", "exit(0);", "free(h);", "p = 0;", "goto end;", "p++;"])
            ),
            9 => format!("{}({});", self.pick(&["assert", "assert", "assume"]), self.condition()),
            10 => self
                .pick(&[
                    "p = &x;",
                    "p = a + y;",
                    "p = h;",
                    "p = x > 0 ? a : &y;",
                    "memset(a, x, y & 3);",
                    "memmove(a, h, y + 1);",
                    "y = f(z);",
                    "u = g(x & 3);",
                ])
                .into(),
            13..17 => {
                let head = self.pick(&[
                    "int k = 0; k < 5; k++",
                    "int k = y & 3; k < 4; k++",
                    "int k = 4; k > (y & 3); k--",
                ]);
                let body = self.pick(&[
                    "b[k] = k;",
                    "b[k] = x;",
                    "b[k + 1] = b[k];",
                    "b[k]++;",
                    "z += b[k];",
                    "assert(b[k] != 3);",
                    "assert(b[k] <= k);",
                    "if (k != z) b[k] = 1;",
                ]);
                format!("for ({head}) {body}")
            }
            11 | 12 => format!(
                "{}{};",
                self.pick(&["z", "u", "x", "a[0]"]),
                self.pick(&["++", "--", " += 2"])
            ),
            _ => format!("{} = {};", self.place(), self.expression(2)),
        }
    }
}
