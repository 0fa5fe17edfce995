// What the layers share. The timesteps of all the lines of a batch are numbered in one row, and a
// layer's outputs are [timestep][activation]. Any size of work-group gives the same result.

// As in batch.hpp.
typedef struct {
  int first_pixel, width;
  int first_step, steps;
  int black, white, gain, offset, trim;
} Line;

// The products take a tile of four rows of inputs, one to a lane, so that each weight that is
// fetched serves four times. The tile lies in local memory, as [quad of inputs][row].
void load_tile(global const int* features, int quads, int4 rows, local int4* tile) {
  for (int n = get_local_id(0); n < quads; n += get_local_size(0)) {
    global const int* const column = features + n;
    tile[n] = (int4)(column[(size_t)rows.s0 * quads], column[(size_t)rows.s1 * quads],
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

// Which of `count` things the work-group's tile holds. A short tile repeats the last.
int4 tile_members(int count) {
  return min((int)get_group_id(0) * 4 + (int4)(0, 1, 2, 3), (int4)(count - 1));
}
