//! The usual operations on lists and trees, with now and then one variable mistaken for another.

use super::START;
use fastrand::Rng;

const HEAD: &str = "typedef struct N { int v; struct N *next; } N; N *kept;
N *make(int v) { N *n = calloc(1, sizeof(N)); n->v = v; return n; }\n";

/// `A` to `C` stand for variables, and `H` for a list.
const OPERATIONS: &[&str] = &[
    "A = make(x); A->next = H; H = A;",
    "for (int i = 0; i < y; i++) { A = make(i); A->next = H; H = A; }",
    "A = make(y); if (!H) H = A; else { for (B = H; B->next; B = B->next); B->next = A; }",
    "for (A = 0, B = H; B; A = B, B = C) { C = B->next; B->next = A; } H = A;",
    "for (A = 0, B = H; B && B->v != x; B = B->next) A = B; if (A && B) A->next = B->next;",
    "if (H) { A = H; B = make(1); B->next = A->next; A->next = B; }",
    "if (H && H->next) { A = H->next; H->next = A->next; A->next = H; H = A; }",
    "for (A = H; A; A = A->next) { B = make(A->v); B->next = kept; kept = B; }",
    "for (A = H; A; A = A->next) if (A->v == x) { B = make(y); B->next = A->next; A->next = B; }",
    "for (A = H; A && A->next;) if (A->next->v == x) A->next = A->next->next; else A = A->next;",
    "for (N **at = &H; *at; at = &(*at)->next) if ((*at)->v == y) { *at = A; break; }",
    "if (H) { for (A = H; A->next; A = A->next); A->next = kept; }",
    "if (H && H->next) *H = *H->next;",
    "if (H && A) *A = *H;",
    "while (H) { A = H->next; free(H); H = A; }",
    "for (A = H; A; A = A->next) for (B = A->next; B; B = B->next) y += B->v;",
    "A = H; kept = B;",
    "if (A) A = A->next;",
];
const CALLS: &[&str] =
    &["H = first(H, A, x, y);", "A = first(H, 0, y, x);", "first(H, B, x, y);", "H = last(H, A);"];

fn operation(random: &mut Rng, template: &str) -> String {
    let (list, is_faulty) = (random.choice(["h", "h", "h", "kept"]).unwrap(), random.u8(..5) == 0);
    let names = ["a", "b", "c", "h", "kept"];
    let letter = |letter: char| match "ABCH".find(letter) {
        Some(_) if is_faulty && random.u8(..5) == 0 => random.choice(names).unwrap().into(),
        Some(3) => list.into(),
        Some(at) => names[at].into(),
        None => letter.to_string(),
    };
    template.chars().map(letter).collect::<String>() + "\n"
}

fn operations(random: &mut Rng, most: usize, templates: &[&str]) -> String {
    let one = |random: &mut Rng| {
        let template = random.choice(templates).unwrap();
        operation(random, template)
    };
    (0..random.usize(1..=most)).map(|_| one(random)).collect()
}

pub fn program(random: &mut Rng) -> String {
    let (first, rest) = (
        operations(random, 2, OPERATIONS),
        operations(random, 4, &[OPERATIONS, CALLS, CALLS].concat()),
    );
    let (result, end) = (
        random.choice(["h", "h", "a"]).unwrap(),
        random.choice(["make(0)", "make(0)", "a", "0"]).unwrap(),
    );
    format!(
        "{HEAD}N *first(N *h, N *a, int x, int y) {{\nN *b = 0, *c = 0;\n{first}return {result};\n}}
N *last(N *h, N *a) {{ if (!h) return {end}; h->next = last(h->next, a); return h; }}
int main(void) {{\nint x, y;\n{START}\nN *h = 0, *a = 0, *b = 0, *c = 0;
for (int i = 0; i < x; i++) {{ a = make(i); a->next = h; h = a; }}
{rest}for (a = h; a; a = a->next);\nfor (a = kept; a; a = a->next);\nreturn 0;\n}}\n"
    )
}
