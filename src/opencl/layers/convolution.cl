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
  for (int n = 0; n < quads; ++n, filters += 10) {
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
    out[n] = to_activation(tanh_of(saturated(2 * saturated(pooled + convert_int4(filters[9])))));
  }
}
