"""Reading people's files, and the formats of trees, proofs and what is stored."""
