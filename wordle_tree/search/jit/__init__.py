"""What the kernels are written in: spans, structs, vector lanes and a cached compiler."""
