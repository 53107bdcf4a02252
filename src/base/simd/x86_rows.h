// What the x86 sets share. Each of their headers includes this once.

/// Turns columns into rows, so that each group of four lanes, read from row to
/// row, is the records of those four lanes in memory order.
WK_VECTOR void WK_ISA(rows_of)(const vf *columns, vf *rows, size_t count) {
    WK_UNROLL
    for (size_t i = 0; i < count / 4; i++) {
        WK_ISA(transpose)(columns + 4 * i, rows + i, count / 4);
    }
}
