// Where a strided convolution reads, as in model/weights.hpp.
typedef struct {
  int width, height;  // Of the window.
  int top;            // The row of its first inputs.
  int left_padding;
} Window;

// As in network/layers/strided.cpp. What lies outside the strip is background.
int ink_at(global const uchar* pixels, const Line* line, int x, int y) {
  if (x < 0 || x >= line->width) return RECTIFIED_ZERO;
  const int range = line->white - line->black;
  const int depth = clamp(line->white - pixels[line->first_pixel + y * line->width + x], 0, range);
  return RECTIFIED_ZERO + ((depth * ((2 * ACTIVATION_ONE << 16) / range) + (1 << 15)) >> 16);
}

// Quad `n` of a timestep's window of pixels. The padding of the matrix repeats the last pixel.
int quad_of_pixels(global const uchar* pixels, const Line* line, Window window, int step, int n) {
  const int left = 3 * (step - line->first_step) - window.left_padding;
  uchar bytes[4];
  for (int k = 0; k < 4; ++k) {
    const int tap = min(4 * n + k, window.width * window.height - 1);
    bytes[k] = ink_at(pixels, line, left + tap % window.width, window.top + tap / window.width);
  }
  return as_int(vload4(0, bytes));
}

// The same of features, which are [row][timestep][quad of channels].
int quad_of_features(global const int* features, int steps, int quads, const Line* line,
                     Window window, int step, int n) {
  const int tap = n / quads;
  const int x = step - window.left_padding + tap % window.width;
  if (x < line->first_step || x >= line->first_step + line->steps) {
    return RECTIFIED_ZERO * 0x01010101;
  }
  return features[((size_t)(window.top + tap / window.width) * steps + x) * quads + n % quads];
}

// A work-group for each tile of timesteps in each row of outputs. `depth` is 1 for pixels.
kernel void convolve_strided(global const int4* restrict matrix, int units, int quads,
                             global const uchar* restrict in, int depth,
                             global const Line* restrict lines,
                             global const int* restrict line_of_step, int steps, int width,
                             int height, int stride, int left_padding, global uchar4* restrict out,
                             local int4* tile) {
  const int tiles = (steps + 3) / 4;
  const int row = get_group_id(0) / tiles;
  const int first = get_group_id(0) % tiles * 4;
  const Window window = {width, height, row * stride, left_padding};
  for (int n = get_local_id(0); n < 4 * quads; n += get_local_size(0)) {
    const int step = min(first + n % 4, steps - 1);
    const Line line = lines[line_of_step[step]];
    ((local int*)tile)[n] = depth == 1 ? quad_of_pixels(in, &line, window, step, n / 4)
                                       : quad_of_features((global const int*)in, steps, depth / 4,
                                                          &line, window, step, n / 4);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  out += ((size_t)row * steps + first) * units;
  for (int unit = get_local_id(0); unit < units; unit += get_local_size(0)) {
    const int16 sums = multiply(matrix, units, unit, tile, quads);
    out[unit] = rectified(sums.s048c);
    if (first + 1 < steps) out[units + unit] = rectified(sums.s159d);
    if (first + 2 < steps) out[2 * units + unit] = rectified(sums.s26ae);
    if (first + 3 < steps) out[3 * units + unit] = rectified(sums.s37bf);
  }
}
