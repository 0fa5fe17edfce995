// As in network/scores.hpp.
typedef struct {
  ushort code;
  short log_p;
} Candidate;

typedef struct {
  short null_log_p;
  ushort count;
  Candidate best[STEP_CAPACITY];
  char styles[4];
} Step;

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

// The rest follows network/layers/softmax.cpp.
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
// absent ones, which have a share if no class is much likelier. The logits of `styles` follow.
kernel void rank(global const short* restrict logits, int steps, int classes, int styles,
                 int padding, int null_class, global const uchar* restrict allowed,
                 global Step* restrict out) {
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
  for (int n = 0; n < 4; ++n) {
    const int logit = n < styles ? logits[(classes + n) * stride] : 0;
    out->styles[n] = clamp(logit / ((1 << LOGIT_BITS) / STYLE_ONE), -127, 127);
  }
  for (int place = 0; place < STEP_CAPACITY; ++place) out->best[place] = (Candidate){0, 0};
  const int lowest = max(top_allowed - LN_HUNDRED, ABSENT + 1);
  for (int code = 0; code < classes; ++code) {
    const int logit = logits[code * stride];
    if (logit >= lowest && allowed[code] && code != null_class) {
      insert(out, (Candidate){code, log_p_of(logit, log_total)});
    }
  }
}
