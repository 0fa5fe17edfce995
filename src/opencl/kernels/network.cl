// The network, a layer to a launch. The timesteps of all the lines of a batch are numbered in one
// row, and a layer's outputs are [timestep][activation]. Any size of work-group gives the same.

// As in batch.hpp.
typedef struct {
  int first_pixel, width;
  int first_step, steps;
  int black, white, gain, offset, trim;
} Line;

// As in network/scores.hpp.
typedef struct {
  ushort code;
  short log_p;
} Candidate;

typedef struct {
  short null_log_p;
  ushort count;
  Candidate best[STEP_CAPACITY];
} Step;

// Q15. What lies outside the strip is 0.
int pixel_at(global const uchar* pixels, const Line* line, int height, int x, int y) {
  if (x < 0 || x >= line->width || y < 0 || y >= height) return 0;
  const int level = pixels[line->first_pixel + y * line->width + x];
  const ushort centred = clamp(level, line->black, line->white) * line->gain - line->offset;
  return saturated(2 * multiply_q15(as_short(centred), line->trim)).s0;
}

// Convolution, pooling and tanh, with a work-item for each timestep of each pooled row. `filters`
// is [four channels][nine taps, then the bias], and `out` is [pooled row][timestep][channel].
kernel void convolve(global const uchar* restrict pixels, global const Line* restrict lines,
                     global const int* restrict line_of_step, int steps, int height,
                     global const short4* restrict filters, int quads,
                     global uchar4* restrict out) {
  const int step = get_global_id(0);
  const int row = get_global_id(1);
  if (step >= steps) return;
  const Line line = lines[line_of_step[step]];
  int patch[25];
#pragma unroll
  for (int n = 0; n < 25; ++n) {
    patch[n] = pixel_at(pixels, &line, height, 3 * (step - line.first_step) - 1 + n % 5,
                        3 * row - 1 + n / 5);
  }
  out += ((size_t)row * steps + step) * quads;
  for (int quad = 0; quad < quads; ++quad, filters += 10) {
    int4 pooled = SHRT_MIN;
#pragma unroll
    for (int place = 0; place < 9; ++place) {
      int4 sum = 0;
#pragma unroll
      for (int tap = 0; tap < 9; ++tap) {
        const int pixel = patch[(place / 3 + tap / 3) * 5 + place % 3 + tap % 3];
        sum = saturated(sum + multiply_q15(pixel, convert_int4(filters[tap])));
      }
      pooled = max(pooled, sum);
    }
    out[quad] = to_activation(tanh_of(saturated(2 * saturated(pooled + convert_int4(filters[9])))));
  }
}

// The products below take a tile of four rows of inputs, one to a lane, so that each weight that is
// fetched serves four times. The tile lies in local memory, as [quad of inputs][row].
void load_tile(global const int* features, int quads, int4 rows, local int4* tile) {
  for (int quad = get_local_id(0); quad < quads; quad += get_local_size(0)) {
    global const int* const column = features + quad;
    tile[quad] = (int4)(column[(size_t)rows.s0 * quads], column[(size_t)rows.s1 * quads],
                        column[(size_t)rows.s2 * quads], column[(size_t)rows.s3 * quads]);
  }
}

// The four outputs of one unit of a matrix, each for the four rows of a tile. Neighbouring
// work-items have neighbouring units, whose weights lie side by side: see DeviceMatrix.
int16 multiply(global const int4* matrix, int units, int unit, local const int4* tile, int quads) {
  int4 a = 0, b = 0, c = 0, d = 0;
  matrix += unit;
  // Inputs are padded to four quads, whose weights can then be fetched all at once.
  for (int first = 0; first < quads; first += 4) {
#pragma unroll
    for (int n = 0; n < 4; ++n, matrix += units) {
      const int4 weights = *matrix;
      const int4 inputs = tile[first + n];
      a = add_dots(weights.s0, inputs, a);
      b = add_dots(weights.s1, inputs, b);
      c = add_dots(weights.s2, inputs, c);
      d = add_dots(weights.s3, inputs, d);
    }
  }
  const int4 bias = matrix[0], scale = matrix[units], shift = matrix[2 * units];
  return (int16)(saturated((a + bias.s0) * scale.s0 >> shift.s0),
                 saturated((b + bias.s1) * scale.s1 >> shift.s1),
                 saturated((c + bias.s2) * scale.s2 >> shift.s2),
                 saturated((d + bias.s3) * scale.s3 >> shift.s3));
}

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

// Which of `count` things the work-group's tile holds. A short tile repeats the last.
int4 tile_members(int count) {
  return min((int)get_group_id(0) * 4 + (int4)(0, 1, 2, 3), (int4)(count - 1));
}

// Takes four sequences through an LSTM from start to end, with a work-item for each cell. At each
// time their inputs are row `first` + time x `stride`, and lane 0 is the longest. Outputs go to the
// same row; or, for a summary, only the last one, to row `first`.
//
// `memory` holds the cells and two tiles of inputs and previous outputs. A step reads one tile and
// writes the other, so one barrier a step is enough.
void recur(global const int4* matrix, int cells, global const int* features, int input_quads,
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
      const uchar4 shown = update_cell(multiply(matrix, cells, cell, tile, quads), states + cell);
      local uchar* const place = next + cell / 4 * 16 + cell % 4;
      place[0] = shown.s0;
      place[4] = shown.s1;
      place[8] = shown.s2;
      place[12] = shown.s3;
      if (wanted.s0) out[(size_t)targets.s0 * cells + cell] = shown.s0;
      if (wanted.s1) out[(size_t)targets.s1 * cells + cell] = shown.s1;
      if (wanted.s2) out[(size_t)targets.s2 * cells + cell] = shown.s2;
      if (wanted.s3) out[(size_t)targets.s3 * cells + cell] = shown.s3;
    }
  }
}

kernel void down_columns(global const int4* restrict matrix, int cells,
                         global const int* restrict features, int input_quads, int steps, int rows,
                         global uchar* restrict out, local int4* memory) {
  recur(matrix, cells, features, input_quads, tile_members(steps), rows, steps, true, out, memory);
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
  recur(matrix, cells, features, input_quads, reversed ? first + length - 1 : first, length,
        reversed ? -1 : 1, false, out, memory);
}

// `logits` is [class][timestep], with whole tiles of timesteps.
kernel void classify(global const int4* restrict matrix, int units,
                     global const int* restrict features, int quads, int steps,
                     global short4* restrict logits, local int4* tile) {
  load_tile(features, quads, tile_members(steps), tile);
  barrier(CLK_LOCAL_MEM_FENCE);
  const size_t tiles = get_num_groups(0);
  for (int unit = get_local_id(0); unit < units; unit += get_local_size(0)) {
    const short16 outputs = convert_short16(multiply(matrix, units, unit, tile, quads));
    global short4* const first = logits + 4 * unit * tiles + get_group_id(0);
    first[0] = outputs.s0123;
    first[tiles] = outputs.s4567;
    first[2 * tiles] = outputs.s89ab;
    first[3 * tiles] = outputs.scdef;
  }
}

// The rest follows network/softmax.cpp.
constant ulong whole_powers[] = {WHOLE_POWERS};
constant ulong fraction_powers[] = {FRACTION_POWERS};

uint share_of(int gap) {
  if (gap >= NEGLIGIBLE << LOGIT_BITS) return 0;
  const ulong product =
      (whole_powers[gap >> LOGIT_BITS] >> 8) * (fraction_powers[gap % (1 << LOGIT_BITS)] >> 8);
  return ((product >> (47 - SHARE_BITS)) + 1) >> 1;
}

int log_of(uint sum) {
  const uint one = 1 << 15;
  const uint doublings = 31 - clz(sum) - SHARE_BITS;
  const uint m = sum >> (doublings + SHARE_BITS - 15);
  const uint s = (m - one) * one / (m + one);
  const uint square = s * s / one;
  const uint series = one + square * (one / 3 + square / 5) / one;
  return ((doublings * LN_TWO + 2 * s * series / one) * LOG_ONE + one / 2) / one;
}

short log_p_of(int logit, int log_total) {
  return max(logit * LOG_PER_LOGIT - log_total, LOG_FLOOR);
}

void insert(global Step* step, Candidate candidate) {
  int place = step->count;
  if (place < STEP_CAPACITY) ++step->count;
  for (; place > 0 && step->best[place - 1].log_p < candidate.log_p; --place) {
    if (place < STEP_CAPACITY) step->best[place] = step->best[place - 1];
  }
  if (place < STEP_CAPACITY) step->best[place] = candidate;
}

// A work-item for each timestep. Null is always `allowed`. The CPU pads the classes with `padding`
// absent ones, which have a share if no class is much likelier.
kernel void rank(global const short* restrict logits, int steps, int classes, int padding,
                 int null_class, global const uchar* restrict allowed, global Step* restrict out) {
  if (get_global_id(0) >= (size_t)steps) return;
  const size_t stride = (steps + 3) / 4 * 4;
  logits += get_global_id(0);
  out += get_global_id(0);

  int top = ABSENT;
  int top_allowed = ABSENT;
  for (int code = 0; code < classes; ++code) {
    const int logit = logits[code * stride];
    top = max(top, logit);
    if (allowed[code]) top_allowed = max(top_allowed, logit);
  }
  uint sum = padding * share_of(top - ABSENT);
  for (int code = 0; code < classes; ++code) sum += share_of(top - logits[code * stride]);
  const int log_total = top * LOG_PER_LOGIT + log_of(sum);

  out->null_log_p = log_p_of(logits[null_class * stride], log_total);
  out->count = 0;
  for (int place = 0; place < STEP_CAPACITY; ++place) out->best[place] = (Candidate){0, 0};
  const int lowest = max(top_allowed - LN_HUNDRED, ABSENT + 1);
  for (int code = 0; code < classes; ++code) {
    const int logit = logits[code * stride];
    if (logit >= lowest && allowed[code] && code != null_class) {
      insert(out, (Candidate){code, log_p_of(logit, log_total)});
    }
  }
}
