pub fn explain(_: &super::mutants::Disagreement) -> Option<&'static str> {
    None
}
