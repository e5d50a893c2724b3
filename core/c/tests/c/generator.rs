//! Random C programs with no undefined behaviour and no dependence on the order of evaluation.

use fastrand::Rng;

const INTEGERS: [&str; 11] = [
    "_Bool",
    "char",
    "signed char",
    "unsigned char",
    "short",
    "unsigned short",
    "int",
    "unsigned",
    "long",
    "unsigned long",
    "long long",
];
const PRELUDE: &str = "#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define LARGER(a, b) ({ typeof(a) first = (a); typeof(b) second = (b); first > second ? first : second; })
#define TWICE(...) do { __VA_ARGS__ __VA_ARGS__ } while (0)
union U { unsigned long whole; short halves[4]; unsigned char bytes[8]; struct { int low : 5, high : 20; }; } n;
char text[16] = \"some words\";
unsigned long mix(int count, ...) {
    va_list list;
    va_start(list, count);
    unsigned long sum = 0;
    for (; count--; sum *= 3) sum += va_arg(list, unsigned long) + (long)va_arg(list, double);
    return sum;
}
int order(const void *a, const void *b) { return *(short *)a - *(short *)b; }
";
const VARIABLES: usize = 8;
const FUNCTIONS: usize = 4;

pub fn program(seed: u64) -> String {
    let mut writer = Writer { random: Rng::with_seed(seed), function: 0, labels: 0 };
    let mut text = String::from(PRELUDE);
    let (narrow, wide) = (writer.random.u32(1..12), writer.random.u32(1..32));
    let (first, second) = (writer.ty(), writer.ty());
    let packed = writer.pick(&["", "", "__attribute__((packed))"]);
    text += &format!(
        "struct {packed} S {{ {first} a; int b : {narrow}; unsigned c : {wide}; {second} d[3]; }} s = {{1, -1, 1, {{4, 5}}}}, t;\n"
    );
    text += &format!(
        "{} m[3][4] = {{{{1, 2}}, [2] = {{7}}}}, *p = m[1] + 1;\ndouble x = 0.5; float y = 3;\n",
        writer.ty()
    );
    text +=
        "struct S changed(struct S copy, long by) { copy.a ^= by; copy.c += 1u; return copy; }\n";
    for index in 0..VARIABLES {
        text += &format!("{} g{index} = {};\n", writer.ty(), writer.literal());
    }
    for function in 0..FUNCTIONS {
        writer.function = function;
        let [returns, first, second] = [(); 3].map(|()| writer.ty());
        text += &format!("{returns} f{function}({first} u, {second} v, struct S w) {{\n");
        text += &format!("{}return {};\n}}\n", writer.statements(3, false), writer.expression(3));
    }
    text += "int main(void) {\nfor (int round = 0; round < 4; round++) {\n";
    for function in 0..FUNCTIONS {
        text += &format!("printf(\"%lld \", (long long)f{function}(round, g{function}, s));\n");
    }
    let variables = (0..VARIABLES).map(|index| format!("g{index}"));
    for place in variables.chain(["s.a", "s.b", "s.c", "t.d[1]", "*p", "m[0][1]"].map(String::from))
    {
        text += &format!("printf(\"%llx \", (unsigned long long){place});\n");
    }
    text + "printf(\"%.17g %.9g %lx %s %zu\\n\", x, y, n.whole, text, sizeof s);\n}\n}\n"
}

struct Writer {
    random: Rng,
    /// Only earlier functions are called, so every program ends.
    function: usize,
    labels: usize,
}

impl Writer {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        crate::pick(&mut self.random, choices)
    }

    fn ty(&mut self) -> &'static str {
        self.pick(&INTEGERS)
    }

    fn literal(&mut self) -> String {
        let value = self.random.u64(..) >> self.random.u32(1..64);
        let suffix = self.pick(&["", "", "u", "l", "ull"]);
        if self.random.bool() { format!("{value}{suffix}") } else { format!("{value:#x}{suffix}") }
    }

    fn index(&mut self, length: u32, depth: u32) -> String {
        format!("(unsigned){} % {length}", self.expression(depth.min(1)))
    }

    fn place(&mut self, depth: u32) -> String {
        match self.random.u32(..if depth == 0 { 5 } else { 11 }) {
            0..3 => format!("g{}", self.random.usize(..VARIABLES)),
            3 => self.pick(&["u", "v", "(*p)", "p[-1]", "n.whole", "n.low", "n.high"]).into(),
            4 => format!(
                "{}{}",
                self.pick(&["s.", "t.", "w.", "(&s)->"]),
                self.pick(&["a", "b", "c"])
            ),
            5 => format!("{}.d[{}]", self.pick(&["s", "t", "w"]), self.index(3, depth - 1)),
            6 => format!("n.halves[{}]", self.index(4, depth - 1)),
            7 => format!("(*(n.bytes + {}))", self.index(8, depth - 1)),
            8 => format!("(*(m + 2) + 3)[-(int)({})]", self.index(4, depth - 1)),
            _ => format!("m[{}][{}]", self.index(3, depth - 1), self.index(4, depth - 1)),
        }
    }

    fn expression(&mut self, depth: u32) -> String {
        if depth == 0 {
            return if self.random.u32(..4) == 0 { self.literal() } else { self.place(0) };
        }
        let [left, right] = [(); 2].map(|()| self.expression(depth - 1));
        let text = match self.random.u32(..17) {
            0 => format!("{left} {} {right}", self.pick(&["&", "|", "^"])),
            1 => format!(
                "{left} {} {right}",
                self.pick(&["<", "<=", ">", ">=", "==", "!=", "&&", "||"])
            ),
            2 => format!("(short){left} {} (signed char){right}", self.pick(&["+", "-", "*"])),
            3 => format!("({left} + 0ul) {} {right}", self.pick(&["+", "-", "*"])),
            4 => format!("{left} {} (({right} & 1023) + 1)", self.pick(&["/", "%"])),
            5 => format!("{left} >> ({right} & 31)"),
            6 => format!("(unsigned){left} << ({right} & 31)"),
            7 => format!("({}){}{left}", self.ty(), self.pick(&["", "~", "!", "-(short)"])),
            8 => format!("{} ? {left} : {right}", self.expression(depth - 1)),
            9 => format!("(int)((short){left} * 0.37{}) + (x < y)", self.pick(&["", "f"])),
            10 => format!("LARGER({left} + 0, {right} + 0)"),
            11 => format!("mix(2, {left} + 0ul, 2.5f, 7ul, (double)(short){right})"),
            12 => format!("changed(s, {left}).{}", self.pick(&["a", "b", "c", "d[1]"])),
            13 => format!("({}[]){{{left}, [2] = {right}}}[{}]", self.ty(), self.index(3, 0)),
            14 => format!("sizeof({left} + {right}) + (p - m[0] > 4), {right} + 0"),
            15 => format!("strlen(text + ({left} & 3)) + (strcmp(text, \"sp\") > 0)"),
            _ => self.place(depth),
        };
        format!("({text})")
    }

    fn statements(&mut self, depth: u32, in_loop: bool) -> String {
        (0..self.random.u32(1..5)).map(|_| self.statement(depth, in_loop) + "\n").collect()
    }

    fn statement(&mut self, depth: u32, in_loop: bool) -> String {
        let (place, value) = (self.place(2), self.expression(3));
        match self.random.u32(..if depth == 0 { 7 } else { 19 }) {
            0 => format!("{place} {} {value} + 0ul;", self.pick(&["+=", "-=", "*=", "^=", "|="])),
            1 => format!("{place} &= 63; {place} = {value};"),
            2 => format!("x = x / 3 + {value}; y = y * 0.5f - (short){place};"),
            3 => format!("p = &m[{}][1] + 2; t = {value} ? s : w;", self.index(3, 1)),
            4 if in_loop => format!("if ({value}) {};", self.pick(&["break", "continue"])),
            5 if self.function > 0 => {
                let callee = self.random.usize(..self.function);
                let through = self.pick(&["", "*", "&"]);
                format!("u = ({through}f{callee})({value}, {place}, t);")
            }
            7 => format!(
                "if ({value}) {{\n{}}} else {{\n{}}}",
                self.statements(depth - 1, in_loop),
                self.statements(depth - 1, in_loop)
            ),
            8 => format!(
                "for (int i = 0; i < 3; i++) {{\nv ^= i;\n{}}}",
                self.statements(depth - 1, true)
            ),
            9 => format!(
                "{{ int left = 2; do {{\n{}}} while (left--); }}",
                self.statements(depth - 1, true)
            ),
            10 => {
                let [first, second, third] = [(); 3].map(|()| self.statements(depth - 1, in_loop));
                format!(
                    "switch ({value} & 3) {{\ncase 0: {first}default: {second}break;\ncase 2: {third}}}"
                )
            }
            11 => {
                self.labels += 1;
                let label = self.labels;
                format!(
                    "if ({value}) goto l{label};\n{}l{label}:;",
                    self.statements(depth - 1, in_loop)
                )
            }
            12 => {
                let small = self.pick(&["n.bytes[3]", "n.halves[1]", "n.low", "s.b"]);
                let [before, after] =
                    self.random.choice([["++", ""], ["--", ""], ["", "++"], ["", "--"]]).unwrap();
                format!("v = {before}{small}{after};")
            }
            13 => format!(
                "{{ int k = 1 + {}; {} a[k][k + 1], (*row)[k + 1] = a + k - 1; (*row)[k] = {value}; u = a[k - 1][k] ^ sizeof a; }}",
                self.index(4, 1),
                self.ty()
            ),
            14 => format!(
                "{{ struct S *h = calloc(1, sizeof s); h->c = {value}; h = realloc(h, 2 * sizeof s); h[1] = changed(*h, u); t = h[1]; free(h); }}"
            ),
            15 => format!(
                "text[{}] = 'a' + ({value} & 15); memmove(text + 1, text, 4);",
                self.index(9, 1)
            ),
            16 => "qsort(n.halves, 4, sizeof(short), order);".into(),
            17 => {
                format!("TWICE({{ static {} kept = 3; kept ^= {value}; v = kept; }});", self.ty())
            }
            _ => format!("{place} = {value};"),
        }
    }
}
