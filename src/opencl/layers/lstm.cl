// `gates` are the candidate, input, forget and output gates.
uchar4 update_cell(int16 gates, local short4* state) {
  const int4 gained = multiply_q15(tanh_of(gates.s0123), sigmoid_of(gates.s4567));
  const int4 kept = multiply_q15(convert_int4(*state), sigmoid_of(gates.s89ab));
  const int4 cell = saturated(kept + multiply_q15(gained, 1 << CELL_BITS));
  *state = convert_short4(cell);
  const int4 flattened = clamped(cell, -(4 << CELL_BITS), (4 << CELL_BITS) - 1);
  const int4 squashed = tanh_of(flattened * (1 << (TANH_BITS - CELL_BITS)));
  return to_activation(multiply_q15(squashed, sigmoid_of(gates.scdef)));
}

// Takes four sequences through an LSTM from start to end, with a work-item for each cell. At each
// time their inputs are row `first` + time x `stride`, and lane 0 is the longest. Outputs go to the
// same row; or, for a summary, only the last one, to row `first`.
//
// `memory` holds the cells and two tiles of inputs and previous outputs. A step reads one tile and
// writes the other, so one barrier a step is enough.
void run_lstm(global const int4* matrix, int cells, global const int* features, int input_quads,
              int4 first, int4 length, int stride, bool summary, global uchar* out,
              local int4* memory) {
  const int quads = input_quads + cells / 4;
  local short4* const states = (local short4*)(memory + 2 * quads);
  for (int cell = get_local_id(0); cell < cells; cell += get_local_size(0)) {
    states[cell] = 0;
    if (cell % 4 == 0) memory[input_quads + cell / 4] = ACTIVATION_ZERO * 0x01010101;
  }
  for (int time = 0; time < length.s0; ++time) {
    local int4* const tile = memory + time % 2 * quads;
    local uchar* const next = (local uchar*)(memory + (time + 1) % 2 * quads + input_quads);
    const int4 rows = first + min((int4)time, length - 1) * stride;
    load_tile(features, input_quads, rows, tile);
    barrier(CLK_LOCAL_MEM_FENCE);

    const int4 targets = summary ? first : rows;
    const int4 wanted = summary ? time == length - 1 : time < length;
    for (int cell = get_local_id(0); cell < cells; cell += get_local_size(0)) {
      const uchar4 output = update_cell(multiply(matrix, cells, cell, tile, quads), states + cell);
      local uchar* const place = next + cell / 4 * 16 + cell % 4;
      place[0] = output.s0;
      place[4] = output.s1;
      place[8] = output.s2;
      place[12] = output.s3;
      if (wanted.s0) out[(size_t)targets.s0 * cells + cell] = output.s0;
      if (wanted.s1) out[(size_t)targets.s1 * cells + cell] = output.s1;
      if (wanted.s2) out[(size_t)targets.s2 * cells + cell] = output.s2;
      if (wanted.s3) out[(size_t)targets.s3 * cells + cell] = output.s3;
    }
  }
}

kernel void down_columns(global const int4* restrict matrix, int cells,
                         global const int* restrict features, int input_quads, int steps, int rows,
                         global uchar* restrict out, local int4* memory) {
  run_lstm(matrix, cells, features, input_quads, tile_members(steps), rows, steps, true, out,
           memory);
}

// `lines` are longest first.
kernel void along_lines(global const int4* restrict matrix, int cells,
                        global const int* restrict features, int input_quads,
                        global const Line* restrict lines, int line_count, int reversed,
                        global uchar* restrict out, local int4* memory) {
  const int4 own = tile_members(line_count);
  const int4 first = (int4)(lines[own.s0].first_step, lines[own.s1].first_step,
                            lines[own.s2].first_step, lines[own.s3].first_step);
  const int4 length =
      (int4)(lines[own.s0].steps, lines[own.s1].steps, lines[own.s2].steps, lines[own.s3].steps);
  run_lstm(matrix, cells, features, input_quads, reversed ? first + length - 1 : first, length,
           reversed ? -1 : 1, false, out, memory);
}
